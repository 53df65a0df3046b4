#include "world/level/snow_page.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "world/level/top_view.hpp"

namespace thaw::scene {
namespace {

constexpr std::array<ivec2, 2> kAxes{{{1, 0}, {0, 1}}};
constexpr int kSmoothingPasses = 2;
/// The terrain's snow dies away over this many texels, in from a level's outline.
constexpr int kDriftTexels = 6;

/// Turns the view of a level from above into snow.
class Snowfall {
 public:
  Snowfall(TopView& view, const SnowGrid& grid)
      : view_(view), grid_(grid), edges_(view.heights.size()), thinned_(edges_.size(), 1), banked_(edges_.size(), 0) {
    holds_.reserve(edges_.size());
    for (const TopView::Top& top : view.tops) holds_.push_back(top.holds);
    for (int z = 0; z + 1 < view.side; ++z) {
      for (int x = 0; x + 1 < view.side; ++x) {
        for (int axis = 0; axis < 2; ++axis) {
          if (isBroken(view.indexOf({x, z}), axis)) addEdge({x, z}, axis);
        }
      }
    }
    for (int pass = 0; pass < 2 * kSmoothingPasses; ++pass) {
      smooth(view.heights, pass % 2);
      smooth(holds_, pass % 2);
    }
    findShelter();
  }

  [[nodiscard]] SnowTexel texelAt(int i) const {
    const float share = holds_[i] * thinned_[i] * (1 + banked_[i]);
    return {view_.heights[i], static_cast<std::uint8_t>(share * (255 / kDeepestShare) + 0.5F),
            static_cast<std::uint8_t>(255 * shelter_[i]), edges_[i]};
  }

 private:
  /// Whether the next texel lies too far from where the slopes lead. Snow hides a smaller step.
  [[nodiscard]] bool isBroken(int here, int axis) const {
    constexpr float kHiddenStep = 0.035F;
    const int there = here + view_.indexOf(kAxes[axis]);
    const float rise = view_.heights[there] - view_.heights[here];
    if (std::abs(rise) < kHiddenStep) return false;
    // A face that is too steep for snow is a wall, and leads nowhere.
    const auto riseOn = [&](int i) { return holds_[i] > 0 ? view_.tops[i].slope[axis] * grid_.texel : 0; };
    return rise < std::min(riseOn(here), riseOn(there)) - kHiddenStep ||
           rise > std::max(riseOn(here), riseOn(there)) + kHiddenStep;
  }

  void addEdge(ivec2 texel, int axis) {
    constexpr float kLowestOverhang = 0.3F;  // In metres. Snow fills a lower one.
    constexpr float kLowestBankedWall = 0.6F;
    const ivec2 next = texel + kAxes[axis];
    const bool falls = view_.heights[view_.indexOf(texel)] > view_.heights[view_.indexOf(next)];
    const ivec2 upper = falls ? texel : next;
    const ivec2 lower = falls ? next : texel;
    const float drop = view_.heights[view_.indexOf(upper)] - view_.heights[view_.indexOf(lower)];
    const bool abuts = drop < kLowestOverhang || view_.walled[view_.indexOf(lower)];
    const float reach = view_.reach(upper, lower - upper);
    SnowEdge& edge = edges_[view_.indexOf(texel)][axis];
    edge.step = (1 + std::lround((falls ? reach : 1 - reach) * SnowEdge::kSteps)) & 0x7F;
    edge.abuts = abuts;

    const vec2 crossing = glm::mix(vec2(upper), vec2(lower), reach);
    thinOut(upper, crossing, drop, grid_.shareAbove(drop));
    if (!abuts) thinOut(lower, crossing, drop, 0);
    if (abuts && drop > kLowestBankedWall) bank(lower, crossing, drop);
  }

  /// Calls `visit` with each texel within `radius` of an edge that is on the same surface as `own`, and with its
  /// distance as a share of that radius. The surface on the edge's other side is `drop` metres away.
  template <class Visit>
  void forSurfaceNear(ivec2 own, vec2 edge, float radius, float drop, Visit visit) const {
    constexpr float kBend = 0.7F;  // Metres that a surface may leave its plane by, for each metre along it.
    constexpr float kRoughness = 0.05F;
    const int seed = view_.indexOf(own);
    if (holds_[seed] == 0) return;
    const ivec2 first = glm::max(ivec2(glm::ceil(edge - radius)), 0);
    const ivec2 last = glm::min(ivec2(edge + radius), view_.side - 1);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const float distance = glm::distance(vec2(x, z), edge);
        if (distance >= radius) continue;
        const int index = view_.indexOf({x, z});
        const float plane =
            view_.heights[seed] + glm::dot(view_.tops[seed].slope, vec2(ivec2(x, z) - own)) * grid_.texel;
        if (std::abs(view_.heights[index] - plane) < std::min(drop / 2, kRoughness + kBend * distance * grid_.texel))
          visit(index, distance / radius);
      }
    }
  }

  /// From 0 to 1. It follows the world, so that pages agree.
  [[nodiscard]] float unevennessAt(vec2 texel, float perMetre) const {
    return glm::clamp(0.5F + 0.7F * noise(grid_.pointAt(vec2(view_.origin) + texel) * perMetre), 0.0F, 1.0F);
  }

  /// The snow's shoulder is a quarter of an ellipse, down to the share that is `left` at the edge.
  void thinOut(ivec2 own, vec2 edge, float drop, float left) {
    constexpr float kLumpsPerMetre = 2.3F;
    constexpr float kNarrowest = 0.55F;
    const float radius = grid_.shoulder() * glm::mix(kNarrowest, 1.0F, unevennessAt(edge, kLumpsPerMetre));
    forSurfaceNear(own, edge, radius, drop, [&](int index, float along) {
      thinned_[index] = std::min(thinned_[index], glm::mix(left, 1.0F, std::sqrt(along * (2 - along))));
    });
  }

  void bank(ivec2 own, vec2 edge, float drop) {
    constexpr float kBanksPerMetre = 0.7F;
    const float height = (kDeepestShare - 1) * unevennessAt(edge, kBanksPerMetre);
    forSurfaceNear(own, edge, static_cast<float>(grid_.apron() - kDriftTexels), drop, [&](int index, float along) {
      banked_[index] = std::max(banked_[index], height * (1 - along) * (1 - along));
    });
  }

  /// A binomial blur along one axis, which stops at edges.
  void smooth(std::vector<float>& values, int axis) const {
    const int step = view_.indexOf(kAxes[axis]);
    const std::vector<float> before = values;
    for (int i = step; i < (view_.side - 1) * view_.side; ++i) {
      if (!edges_[i - step][axis].broken() && !edges_[i][axis].broken())
        values[i] += (before[i - step] - before[i] + before[i + step] - before[i]) / 4;
    }
  }

  /// The share of the square round each texel that the level covers is a half on its outline, and 1 well inside.
  void findShelter() {
    constexpr int kWidth = 2 * kDriftTexels + 1;
    const int side = view_.side;
    std::vector<int> sums((side + 1) * (side + 1));  // A summed-area table.
    const auto sum = [&](int x, int z) -> int& { return sums[z * (side + 1) + x]; };
    for (int z = 0; z < side; ++z) {
      for (int x = 0; x < side; ++x) {
        const int covered = view_.heights[view_.indexOf({x, z})] > kNoLevel ? 1 : 0;
        sum(x + 1, z + 1) = covered + sum(x, z + 1) + sum(x + 1, z) - sum(x, z);
      }
    }
    shelter_.resize(edges_.size());
    for (int z = 0; z + kWidth <= side; ++z) {
      for (int x = 0; x + kWidth <= side; ++x) {
        const int count = sum(x + kWidth, z + kWidth) - sum(x, z + kWidth) - sum(x + kWidth, z) + sum(x, z);
        shelter_[view_.indexOf(ivec2(x, z) + kDriftTexels)] =
            glm::smoothstep(0.5F, 1.0F, static_cast<float>(count) / (kWidth * kWidth));
      }
    }
  }

  TopView& view_;
  SnowGrid grid_;
  std::vector<std::array<SnowEdge, 2>> edges_;
  std::vector<float> holds_;
  std::vector<float> thinned_;  ///< The share that nearby edges leave.
  std::vector<float> banked_;   ///< The share that nearby walls add.
  std::vector<float> shelter_;
};

}  // namespace

float SnowGrid::shoulder() const {
  constexpr float kWidthInDepths = 2.4F;
  return glm::clamp(kWidthInDepths * depth / texel, 2.0F, 12.0F);
}

int SnowGrid::apron() const { return std::max(static_cast<int>(std::ceil(shoulder())), kDriftTexels) + kDriftTexels; }

SnowPage makeSnowPage(const Scene& scene, const SnowGrid& grid, ivec2 place, std::span<const LevelFace> faces) {
  TopView view(scene, grid, place, faces);
  const Snowfall snowfall(view, grid);
  SnowPage page{place};
  page.texels.reserve(kLevelPageStride * kLevelPageStride);
  for (int z = -1; z <= kLevelPageSide + 1; ++z) {
    for (int x = -1; x <= kLevelPageSide + 1; ++x) {
      const SnowTexel& texel = page.texels.emplace_back(snowfall.texelAt(view.indexOf(ivec2(x, z) + grid.apron())));
      if (texel.snow > 0) page.bounds.add(atHeight(grid.pointAt(place * kLevelPageSide + ivec2(x, z)), texel.top));
    }
  }
  page.shelters.assign(SnowPage::kBlocks * SnowPage::kBlocks, {255, 0});
  for (int z = 0; z < kLevelPageSide; ++z) {
    for (int x = 0; x < kLevelPageSide; ++x) {
      vec2& range = page.shelters[z / SnowPage::kBlockSide * SnowPage::kBlocks + x / SnowPage::kBlockSide];
      const auto shelter = static_cast<float>(page.at({x, z}).shelter);
      range = {std::min(range.x, shelter), std::max(range.y, shelter)};
    }
  }
  return page;
}

}  // namespace thaw::scene
