#include "snow/patches.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

class Quadtree {
 public:
  Quadtree(const Tessellation& rules, const stage::View& view) : rules_(rules), view_(view) {
    nodes_.push_back({vec2(-kRoot / 2), kRoot});
    refine(0, rules.marks != nullptr);
    // An edge has only so many vertices to drop, so no patch may lie beside one that is more than that much larger.
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      for (int side = 0; side < 4 && nodes_[i].drawn; ++side) balance(i, side);
    }
  }

  [[nodiscard]] std::vector<GroundPatch> patches() const {
    std::vector<GroundPatch> list;
    collect(0, list);
    return list;
  }

 private:
  static constexpr float kRoot = 2 * scene::Terrain::kReach;
  static constexpr float kCells = GroundPatch::kCells;
  struct Node {
    vec2 corner;
    float size;
    std::size_t children = 0;
    bool drawn = false;
    bool marked = false;
  };

  void refine(std::size_t index, bool parentMarked) {
    const vec2 min = nodes_[index].corner;
    const float size = nodes_[index].size;
    const Survey::Square square = rules_.survey.of(min, size);
    const Box box{atHeight(min, square.heights.x), atHeight(min + size, square.heights.y)};
    const float edge = rules_.edgeRadians * glm::distance(view_.eye(), glm::clamp(view_.eye(), box.min, box.max));
    // Farther off than this, snow/surface.glsl flattens marks out.
    const bool marked = parentMarked && edge < 2.4F * rules_.displacement &&
                        rules_.marks->anyIn(min, min + size, size / (8 * Pages::kSide));
    // Marks just out of sight still cast shadows into it.
    const float slack = marked ? rules_.displacement + 0.15F : 0.05F;
    if (!view_.sees({box.min - slack, box.max + slack})) return;
    nodes_[index].marked = marked;

    const float spacing = size / kCells;
    const bool blursMarks = marked && spacing > std::max(edge, 1.6F * rules_.marks->levels()[0].texel);
    if (blursMarks || (square.error > edge / 8 && spacing > 0.2F)) return split(index);
    nodes_[index].drawn = true;
  }

  void split(std::size_t index) {
    const Node node = nodes_[index];
    const std::size_t first = nodes_.size();
    nodes_[index].children = first;
    nodes_[index].drawn = false;
    for (int child = 0; child < 4; ++child)
      nodes_.push_back({node.corner + vec2(child & 1, child >> 1) * node.size / 2.0F, node.size / 2});
    for (std::size_t child = first; child < first + 4; ++child) refine(child, node.marked);
  }

  /// The leaf just across the middle of a node's side, or the node of its own size there if that is split.
  [[nodiscard]] std::size_t neighbour(const Node& node, int side) const {
    vec2 point = node.corner + node.size / 2;
    point[side / 2] += side % 2 == 0 ? -node.size : node.size;
    std::size_t index = 0;
    while (nodes_[index].children != 0 && nodes_[index].size > node.size)
      index = nodes_[index].children + quadrant(nodes_[index], point);
    return index;
  }

  static std::size_t quadrant(const Node& node, vec2 point) {
    const vec2 middle = node.corner + node.size / 2;
    return (point.x >= middle.x ? 1U : 0U) + (point.y >= middle.y ? 2U : 0U);
  }

  void balance(std::size_t index, int side) {
    for (;;) {
      const std::size_t other = neighbour(nodes_[index], side);
      if (!nodes_[other].drawn || nodes_[other].size <= nodes_[index].size * kCells) return;
      split(other);
    }
  }

  void collect(std::size_t index, std::vector<GroundPatch>& list) const {
    const Node& node = nodes_[index];
    if (node.drawn) {
      vec4 strides(1);
      for (int side = 0; side < 4; ++side)
        strides[side] = std::clamp(nodes_[neighbour(node, side)].size / node.size, 1.0F, kCells);
      list.push_back({node.corner, node.size, node.marked ? 1.0F : 0.0F, strides});
    }
    for (std::size_t child = 0; child < 4 && node.children != 0; ++child) {
      collect(node.children + (child ^ quadrant(node, xz(view_.eye()))), list);
    }
  }

  const Tessellation& rules_;
  const stage::View& view_;
  std::vector<Node> nodes_;
};

}  // namespace

Survey::Square Survey::of(vec2 corner, float size) {
  // A square's centre, in 64ths of a metre, is its own.
  const glm::uvec2 centre((corner + size / 2 + scene::Terrain::kReach) * 64.0F);
  const std::uint64_t key = std::uint64_t{centre.x} << 32U | centre.y;
  if (const auto found = squares_.find(key); found != squares_.end()) return found->second;
  constexpr std::size_t kMostKept = 200'000;
  if (squares_.size() > kMostKept) squares_.clear();

  Square square{terrain_.heightRange(corner, corner + size), 0};
  const float spacing = size / GroundPatch::kCells;
  const int cells = square.heights.x < square.heights.y && spacing > 0.2F ? GroundPatch::kCells : 0;
  for (int cell = 0; cell < cells * cells; ++cell) {
    const auto height = [&](float x, float z) {
      return terrain_.height(corner + (vec2(cell % cells, cell / cells) + vec2(x, z)) * spacing);
    };
    const float stray = height(0.5F, 0.5F) - (height(0, 0) + height(1, 1)) / 2;
    square.error += stray * stray;
  }
  // Twice the root mean square: one sharp crest does not refine a whole hillside.
  square.error = 2 * std::sqrt(square.error) / GroundPatch::kCells;
  // Too few samples to see a pond or a drift in the middle of a large square.
  if (glm::distance(corner + size / 2, vec2(0)) < size + 10 && size > 16)
    square.error = std::max(square.error, 0.05F * (square.heights.y - square.heights.x));
  return squares_[key] = square;
}

std::vector<GroundPatch> selectPatches(const Tessellation& rules, const stage::View& view) {
  return Quadtree(rules, view).patches();
}

std::vector<GroundPatch> uniformPatches(float side, float spacing) {
  // A multiple of a power of two, so that neighbours work out exactly the same edge.
  const float size = std::round(spacing * 1024) / 1024 * GroundPatch::kCells;
  const int half = static_cast<int>(std::ceil(side / 2 / size));
  std::vector<GroundPatch> patches;
  for (int z = -half; z < half; ++z) {
    for (int x = -half; x < half; ++x) patches.push_back({vec2(x, z) * size, size, 1, vec4(1)});
  }
  return patches;
}

}  // namespace thaw::snow
