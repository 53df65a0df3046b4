#include "render/terrain/patches.hpp"

#include <algorithm>

namespace thaw::render {
namespace {

/// How far out of sight a patch is still drawn. Marks there cast shadows into it.
float slackOf(const Tessellation& rules, bool marked) {
  return marked ? rules.displacement + 0.15F : rules.slack + 0.05F;
}

bool sees(const View& view, const Box& box, float slack) { return view.sees({box.min - slack, box.max + slack}); }

class Quadtree {
 public:
  Quadtree(const Tessellation& rules, const View& view) : rules_(rules), view_(view) {
    nodes_.reserve(4096);
    patches_.reserve(2048);
    rules.survey.trim();
    nodes_.push_back({TerrainQuadtree::kWhole, rules.survey[TerrainQuadtree::kWhole].size});
    refine(0, rules.marks != nullptr);
  }

  std::vector<GroundPatch> patches() {
    // An edge has only so many vertices to drop, so a patch that is too much larger than its neighbour is split.
    do {
      for (const Misfit& misfit : std::exchange(tooLarge_, {})) fit(misfit);
      patches_.clear();
      collect(0, {});
    } while (!tooLarge_.empty());
    return std::move(patches_);
  }

 private:
  static constexpr float kCells = GroundPatch::kCells;
  struct Node {
    TerrainQuadtree::Index square;
    float size;
    std::uint32_t children = 0;
    bool drawn = false;
    bool marked = false;
    bool sparse = false;

    [[nodiscard]] float spacing() const { return size / kCells * (sparse ? 2.0F : 1.0F); }
  };

  /// A patch whose spacing, at a point, is more than its neighbour's size.
  struct Misfit {
    std::size_t index;
    vec2 point;
    float spacing;
  };

  /// Which quarter of a node a point is in, or nearest to.
  [[nodiscard]] std::size_t quarterAt(const Node& node, vec2 point) const {
    const vec2 middle = rules_.survey[node.square].corner + node.size / 2;
    return (point.x >= middle.x ? 1U : 0U) + (point.y >= middle.y ? 2U : 0U);
  }

  void fit(Misfit misfit) {
    for (std::size_t& index = misfit.index;;) {
      Node& node = nodes_[index];
      if (node.children != 0) {
        index = node.children + quarterAt(node, misfit.point);
      } else if (!node.drawn || node.spacing() <= misfit.spacing) {
        return;
      } else if (!std::exchange(node.sparse, false)) {
        split(index);
      }
    }
  }

  void refine(std::size_t index, bool parentMarked) {
    const TerrainQuadtree::Square& square = rules_.survey[nodes_[index].square];
    const vec2 min = square.corner;
    const float size = square.size;
    if (square.steepest < rules_.leastSlope) return;
    const Box box{atHeight(min, square.lowest), atHeight(min + size, square.highest)};
    const float distance = glm::distance(view_.eye(), glm::clamp(view_.eye(), box.min, box.max));
    const float edge = rules_.edgeMetres + rules_.edgeRadians * distance;
    // Farther off than this, effects/snow/surface.glsl flattens marks out.
    const bool marked = parentMarked && edge < 2.4F * rules_.displacement &&
                        rules_.marks->anyIn(min, min + size, size / (8 * snow::Pages::kSide));
    const float leeway = rules_.leeway.x + rules_.leeway.y * (distance + 2 * size);
    if (!sees(view_, box, slackOf(rules_, marked) + leeway)) return;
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
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index].children = first;
    nodes_[index].drawn = false;
    const TerrainQuadtree::Index quarters = rules_.survey.quartersOf(node.square);
    for (TerrainQuadtree::Index child = 0; child < 4; ++child) nodes_.push_back({quarters + child, node.size / 2});
    for (std::size_t child = first; child < first + 4; ++child) refine(child, node.marked);
  }

  /// `beside` holds, for each side, the node of the same size or else the larger leaf; 0 at the edge of the world.
  void collect(std::size_t index, const std::array<std::size_t, 4>& beside) {
    const Node& node = nodes_[index];
    const TerrainQuadtree::Square& square = rules_.survey[node.square];
    if (node.drawn) {
      vec4 strides(node.spacing() * kCells / node.size);
      for (int side = 0; side < 4; ++side) {
        const Node& other = nodes_[beside[side]];
        if (other.drawn) strides[side] = std::max(strides[side], other.spacing() * kCells / node.size);
        if (strides[side] > kCells) tooLarge_.push_back({beside[side], square.corner + node.size / 2, node.size});
      }
      patches_.push_back(
          {square.corner, node.size, strides, {square.lowest, square.highest}, node.marked, node.sparse});
    }
    if (node.children == 0) return;
    const std::size_t nearest = quarterAt(node, xz(view_.eye()));
    for (std::size_t turn = 0; turn < 4; ++turn) {
      const std::size_t child = turn ^ nearest;
      if (const Node& quarter = nodes_[node.children + child]; !quarter.drawn && quarter.children == 0) continue;
      std::array<std::size_t, 4> next{};
      for (const std::size_t axis : {0U, 1U}) {
        // Along each axis a quarter has a sibling on one side, and on the other what lies beside its parent.
        const std::size_t across = child ^ (axis + 1);
        const std::size_t outer = 2 * axis + (child >> axis & 1U);
        const std::size_t family = beside[outer] != 0 ? nodes_[beside[outer]].children : 0;
        next[outer] = family != 0 ? family + across : beside[outer];
        next[outer ^ 1U] = node.children + across;
      }
      collect(node.children + child, next);
    }
  }

  const Tessellation& rules_;
  const View& view_;
  std::vector<Node> nodes_;
  std::vector<Misfit> tooLarge_;
  std::vector<GroundPatch> patches_;
};

}  // namespace

std::vector<GroundPatch> selectPatches(const Tessellation& rules, const View& view) {
  return Quadtree(rules, view).patches();
}

std::vector<GroundPatch> KeptPatches::select(Tessellation rules, const View& view, std::optional<Revision> revision) {
  if (!revision) return selectPatches(rules, view);
  if (std::exchange(revision_, revision) != revision || view.size() != view_->size() ||
      glm::distance(view.eye(), view_->eye()) > leeway_.x || view.turnFrom(*view_) > leeway_.y) {
    constexpr float kShare = 0.03F;
    rules.leeway = leeway_ = {0.06F + kShare * std::abs(rules.survey.heightAbove(view.eye())), kShare};
    patches_ = selectPatches(rules, view);
    view_ = view;
  }
  std::vector<GroundPatch> seen;
  seen.reserve(patches_.size());
  std::ranges::copy_if(patches_, std::back_inserter(seen),
                       [&](const GroundPatch& patch) { return sees(view, patch.box(), slackOf(rules, patch.marked)); });
  return seen;
}

std::vector<GroundPatch> uniformPatches(const TerrainQuadtree& survey, float side, float spacing) {
  // A multiple of a power of two, so that neighbours work out exactly the same edge.
  const float size = std::round(spacing * 1024) / 1024 * GroundPatch::kCells;
  const int half = static_cast<int>(std::ceil(side / 2 / size));
  const vec2 heights(survey[TerrainQuadtree::kWhole].lowest, survey[TerrainQuadtree::kWhole].highest);
  std::vector<GroundPatch> patches;
  for (int z = -half; z < half; ++z) {
    for (int x = -half; x < half; ++x) patches.push_back({vec2(x, z) * size, size, vec4(1), heights, true, false});
  }
  return patches;
}

}  // namespace thaw::render
