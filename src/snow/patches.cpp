#include "snow/patches.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

class Quadtree {
 public:
  Quadtree(const Tessellation& rules, const stage::View& view) : rules_(rules), view_(view) {
    nodes_.reserve(4096);
    nodes_.push_back({vec2(-kRoot / 2), kRoot});
    refine(0, rules.marks != nullptr);
  }

  std::vector<GroundPatch> patches() {
    // An edge has only so many vertices to drop, so a patch that is too much larger than its neighbour is split.
    do {
      std::ranges::sort(tooLarge_);
      tooLarge_.erase(std::ranges::unique(tooLarge_).begin(), tooLarge_.end());
      for (const std::size_t index : std::exchange(tooLarge_, {})) {
        if (nodes_[index].drawn && !std::exchange(nodes_[index].sparse, false)) split(index);
      }
      patches_.clear();
      collect(0, {});
    } while (!tooLarge_.empty());
    return std::move(patches_);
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
    bool sparse = false;

    [[nodiscard]] float spacing() const { return size / kCells * (sparse ? 2.0F : 1.0F); }
  };

  void refine(std::size_t index, bool parentMarked) {
    const vec2 min = nodes_[index].corner;
    const float size = nodes_[index].size;
    const Survey::Square square = rules_.survey.of(min, size);
    if (square.steepest < rules_.leastSlope) return;
    const Box box{atHeight(min, square.lowest), atHeight(min + size, square.highest)};
    const float edge =
        rules_.edgeMetres + rules_.edgeRadians * glm::distance(view_.eye(), glm::clamp(view_.eye(), box.min, box.max));
    // Farther off than this, snow/surface.glsl flattens marks out.
    const bool marked = parentMarked && edge < 2.4F * rules_.displacement &&
                        rules_.marks->anyIn(min, min + size, size / (8 * Pages::kSide));
    // Marks just out of sight still cast shadows into it.
    const float slack = marked ? rules_.displacement + 0.15F : rules_.slack + 0.05F;
    if (!view_.sees({box.min - slack, box.max + slack})) return;
    nodes_[index].marked = marked;

    const auto tooCoarse = [&](float spacing, float error) {
      const bool blursMarks = marked && spacing > std::max(edge, 1.6F * rules_.marks->levels()[0].texel);
      return blursMarks || (error > edge / 10 && spacing > 0.2F);
    };
    if (tooCoarse(size / kCells, square.error)) return split(index);
    nodes_[index].drawn = true;
    // Where it is only a sibling that needed the split, the parent's spacing will do.
    nodes_[index].sparse = !tooCoarse(2 * size / kCells, 3 * square.error);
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

  /// `beside` holds, for each side, the node of the same size or else the larger leaf; 0 at the edge of the world.
  void collect(std::size_t index, const std::array<std::size_t, 4>& beside) {
    const Node& node = nodes_[index];
    if (node.drawn) {
      vec4 strides(node.spacing() * kCells / node.size);
      for (int side = 0; side < 4; ++side) {
        const Node& other = nodes_[beside[side]];
        if (other.drawn) strides[side] = std::max(strides[side], other.spacing() * kCells / node.size);
        if (strides[side] > kCells) tooLarge_.push_back(beside[side]);
      }
      patches_.push_back({node.corner, node.size, node.marked, node.sparse, 0, strides});
    }
    if (node.children == 0) return;
    const vec2 middle = node.corner + node.size / 2;
    const std::size_t nearest = (view_.eye().x >= middle.x ? 1U : 0U) + (view_.eye().z >= middle.y ? 2U : 0U);
    for (std::size_t turn = 0; turn < 4; ++turn) {
      const std::size_t child = turn ^ nearest;
      std::array<std::size_t, 4> next = beside;
      for (std::size_t side = 0; side < 4; ++side) {
        const std::size_t axis = side / 2 + 1;  // The bit of `child` that changes across this side.
        const bool sibling = ((child & axis) != 0) != (side % 2 == 1);
        const std::size_t family = sibling ? node.children : beside[side] != 0 ? nodes_[beside[side]].children : 0;
        if (family != 0) next[side] = family + (child ^ axis);
      }
      collect(node.children + child, next);
    }
  }

  const Tessellation& rules_;
  const stage::View& view_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> tooLarge_;
  std::vector<GroundPatch> patches_;
};

}  // namespace

Survey::Square Survey::of(vec2 corner, float size) {
  // A square's centre, in 64ths of a metre, is its own.
  const glm::uvec2 centre((corner + size / 2 + scene::Terrain::kReach) * 64.0F);
  const std::uint64_t key = std::uint64_t{centre.x} << 32U | centre.y;
  if (const auto found = squares_.find(key); found != squares_.end()) return found->second;
  constexpr std::size_t kMostKept = 200'000;
  if (squares_.size() > kMostKept) squares_.clear();

  Square square{terrain_.extremes(corner, corner + size), 0};
  const float spacing = size / GroundPatch::kCells;
  // Every other cell each way tells as much as all, and a finer mesh setting surveys hundreds of squares at once.
  constexpr int kSampled = GroundPatch::kCells / 2;
  const bool uneven = square.lowest < square.highest && spacing > 0.2F;
  for (int cell = 0; uneven && cell < kSampled * kSampled; ++cell) {
    const vec2 start = corner + vec2(cell % kSampled, cell / kSampled) * 2.0F * spacing;
    const scene::Terrain::Sample middle = terrain_.at(start + spacing / 2);
    const float stray = middle.height - (terrain_.height(start) + terrain_.height(start + spacing)) / 2;
    // On a gentle shore, a small error in height moves the waterline a long way.
    const bool shore = middle.shore > -0.9F && middle.shore < 0.3F && square.highest - square.lowest < 4;
    square.error += stray * stray * (shore ? 16.0F : 1.0F);
  }
  // Twice the root mean square: one sharp crest does not refine a whole hillside.
  square.error = 2 * std::sqrt(square.error) / kSampled;
  // From afar only the skyline shows the mesh; the shading has the terrain's own slopes.
  if (glm::length(corner + size / 2) > size + 150) square.error /= 1.8F;
  // Too few samples to see a pond or a drift in the middle of a large square.
  if (glm::distance(corner + size / 2, vec2(0)) < size + 10 && size > 16)
    square.error = std::max(square.error, 0.05F * (square.highest - square.lowest));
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
    for (int x = -half; x < half; ++x) patches.push_back({vec2(x, z) * size, size, true, false, 0, vec4(1)});
  }
  return patches;
}

}  // namespace thaw::snow
