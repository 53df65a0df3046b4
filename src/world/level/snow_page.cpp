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
      : view_(view), grid_(grid), edges_(view.heights.size()), drops_(edges_.size()), walls_(edges_.size()) {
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
    for (std::size_t i = 0; i < holds_.size(); ++i) {
      if (view.tops[i].holds == 0) holds_[i] = 0;
    }
    shapeEdges();
    findShelter();
  }

  [[nodiscard]] SnowTexel texelAt(int i) const {
    constexpr float kSteepest = 3;
    const vec2 rise = vec2(riseAt(i, 0), riseAt(i, 1)) + gradients_[i] * grid_.depth;
    const vec2 slope = glm::clamp(rise / grid_.texel, -kSteepest, kSteepest) * SnowTexel::kSlopeSteps;
    return {view_.heights[i],
            static_cast<std::uint8_t>(glm::round(holds_[i] * (255 / kDeepestShare))),
            static_cast<std::uint8_t>(255 * shelter_[i]),
            edges_[i],
            {static_cast<std::int16_t>(slope.x), static_cast<std::int16_t>(slope.y)}};
  }

 private:
  /// The edge that has most say in a texel.
  struct NearEdge {
    float distance = 1e9F;  ///< In texels.
    vec2 away{0};           ///< The unit vector from it to the texel.
    float left = 1;         ///< The share of the snow that is left at the edge itself.
  };
  /// A factor of the snow's depth, and its gradient for each texel.
  struct Profile {
    float share = 1;
    vec2 gradient{0};
  };

  /// From 0 to 1. It follows the world, so that pages agree.
  [[nodiscard]] float unevennessAt(ivec2 texel, float perMetre) const {
    return glm::clamp(0.5F + 0.7F * noise(grid_.pointAt(view_.origin + texel) * perMetre), 0.0F, 1.0F);
  }

  /// A cubic that leads from `atEdge` to 1 over `width` texels, where it levels out.
  static Profile profileOf(const NearEdge& edge, float atEdge, float width) {
    const float rest = std::max(1 - edge.distance / width, 0.0F);
    return {glm::mix(1.0F, atEdge, rest * rest * rest), edge.away * ((1 - atEdge) * 3 * rest * rest / width)};
  }

  [[nodiscard]] Profile shoulderAt(ivec2 texel) const {
    constexpr float kLumpsPerMetre = 2.3F;
    constexpr float kNarrowest = 0.6F;
    const NearEdge& edge = drops_[view_.indexOf(texel)];
    if (edge.left == 1) return {};
    return profileOf(edge, edge.left,
                     grid_.shoulder() * glm::mix(kNarrowest, 1.0F, unevennessAt(texel, kLumpsPerMetre)));
  }

  [[nodiscard]] float bankWidth() const { return static_cast<float>(grid_.apron() - kDriftTexels); }

  [[nodiscard]] Profile bankAt(ivec2 texel) const {
    constexpr float kBanksPerMetre = 0.7F;
    const NearEdge& wall = walls_[view_.indexOf(texel)];
    if (wall.distance > bankWidth()) return {};
    return profileOf(wall, glm::mix(1.0F, kDeepestShare, unevennessAt(texel, kBanksPerMetre)), bankWidth());
  }

  /// Gives the snow its shoulders and banks. Their gradients are blurred, as a dense mesh has ragged edges.
  void shapeEdges() {
    gradients_.assign(edges_.size(), vec2(0));
    std::vector<int> shaped;
    for (int i = view_.side; i < (view_.side - 1) * view_.side; ++i) {
      if (drops_[i].left == 1 && walls_[i].left == 1) continue;
      const Profile shoulder = shoulderAt({i % view_.side, i / view_.side});
      const Profile bank = bankAt({i % view_.side, i / view_.side});
      gradients_[i] = holds_[i] * (shoulder.gradient * bank.share + bank.gradient * shoulder.share);
      holds_[i] *= shoulder.share * bank.share;
      shaped.push_back(i);
    }
    std::vector<vec2> blurred(shaped.size());
    for (int pass = 0; pass < 2 * kSmoothingPasses; ++pass) {
      const int step = view_.indexOf(kAxes[pass % 2]);
      std::ranges::transform(shaped, blurred.begin(), [&](int i) {
        const int back = edges_[i - step][pass % 2].broken() ? i : i - step;
        const int ahead = edges_[i][pass % 2].broken() ? i : i + step;
        return (gradients_[back] + 2.0F * gradients_[i] + gradients_[ahead]) / 4.0F;
      });
      for (std::size_t n = 0; n < shaped.size(); ++n) gradients_[shaped[n]] = blurred[n];
    }
  }

  /// The metres that a face rises for each texel along an axis.
  [[nodiscard]] float riseAt(int i, int axis) const {
    const int step = view_.indexOf(kAxes[axis]);
    const int back = edges_[i - step][axis].broken() ? 0 : 1;
    const int ahead = edges_[i][axis].broken() ? 0 : 1;
    return (view_.heights[i + ahead * step] - view_.heights[i - back * step]) /
           static_cast<float>(std::max(back + ahead, 1));
  }

  /// Whether the next texel lies too far from where the slopes lead. Snow hides a smaller step.
  [[nodiscard]] bool isBroken(int here, int axis) const {
    constexpr float kHiddenStep = 0.035F;
    const int there = here + view_.indexOf(kAxes[axis]);
    const float rise = view_.heights[there] - view_.heights[here];
    // Above level snow, a face that is too steep for any is a wall.
    if (rise != 0 && holds_[rise > 0 ? here : there] == 1 && holds_[rise > 0 ? there : here] == 0) return true;
    if (std::abs(rise) < kHiddenStep) return false;
    const auto riseOn = [&](int i) { return view_.tops[i].slope[axis] * grid_.texel; };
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
    const TopView::Border border = view_.borderOf(upper, lower - upper);
    SnowEdge& edge = edges_[view_.indexOf(texel)][axis];
    edge.step = (1 + std::lround((falls ? border.reach : 1 - border.reach) * SnowEdge::kSteps)) & 0x7F;
    edge.abuts = abuts;

    const vec2 crossing = glm::mix(vec2(upper), vec2(lower), border.reach);
    spread({upper, crossing, -border.outward, drop, grid_.shareAbove(drop)}, grid_.shoulder(), drops_);
    if (!abuts) spread({lower, crossing, border.outward, drop, 0}, grid_.shoulder(), drops_);
    if (abuts && drop > kLowestBankedWall) spread({lower, crossing, border.outward, drop, 0}, bankWidth(), walls_);
  }

  /// A short piece of an edge, as seen from the surface on one side of it.
  struct EdgePiece {
    ivec2 beside;  ///< A texel of that surface.
    vec2 middle;
    vec2 inward;
    float step;  ///< The metres up or down to the surface on its other side.
    float left;
  };

  /// Notes the piece in each texel of its own surface, within `width`, that no other piece has more say in.
  void spread(const EdgePiece& piece, float width, std::vector<NearEdge>& nearest) const {
    constexpr float kHalfLength = 0.75F;  // Texels. The pieces of a straight edge overlap.
    constexpr float kBend = 0.7F;         // Metres that a surface may leave its plane by, for each metre along it.
    constexpr float kRoughness = 0.05F;
    const int seed = view_.indexOf(piece.beside);
    if (holds_[seed] == 0) return;
    const vec2 along(piece.inward.y, -piece.inward.x);
    const ivec2 first = glm::max(ivec2(glm::ceil(piece.middle - width)), 0);
    const ivec2 last = glm::min(ivec2(piece.middle + width), view_.side - 1);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const int index = view_.indexOf({x, z});
        vec2 offset = vec2(x, z) - piece.middle;
        offset -= along * glm::clamp(glm::dot(offset, along), -kHalfLength, kHalfLength);
        const float distance = glm::length(offset);
        const NearEdge& best = nearest[index];
        if (distance >= width || (distance >= best.distance && piece.left >= best.left)) continue;
        const float plane =
            view_.heights[seed] + glm::dot(view_.tops[seed].slope, vec2(ivec2(x, z) - piece.beside)) * grid_.texel;
        const float slack = std::min(piece.step / 2, kRoughness + kBend * distance * grid_.texel);
        if (std::abs(view_.heights[index] - plane) >= slack) continue;
        const NearEdge edge{distance, distance > 0.1F ? offset / distance : piece.inward, piece.left};
        if (profileOf(edge, edge.left, width).share < profileOf(best, best.left, width).share) nearest[index] = edge;
      }
    }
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
  std::vector<float> holds_;     ///< The share of snow on each texel.
  std::vector<vec2> gradients_;  ///< Of that share, for each texel, where an edge shapes it.
  std::vector<NearEdge> drops_;
  std::vector<NearEdge> walls_;
  std::vector<float> shelter_;
};

}  // namespace

float SnowGrid::shoulder() const {
  constexpr float kWidthInDepths = 2.8F;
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
