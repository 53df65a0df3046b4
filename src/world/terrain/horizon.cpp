#include "world/terrain/horizon.hpp"

#include <algorithm>

#include "world/terrain/landscapes.hpp"

namespace thaw::scene {
namespace {

/// The heights and the outward slopes along a map's edge, as one loop.
class Rim {
 public:
  Rim(const FloatImage& heights, vec2 spacing) : last_(heights.size - 1), sums_{glm::dvec2(0)} {
    const ivec2 inset = glm::min(last_, kSlopeCells);
    const auto add = [&](ivec2 sample, ivec2 inward) {
      const ivec2 inner = sample + inward * inset;
      const float height = heights.at(sample.x, sample.y);
      const float slope = (height - heights.at(inner.x, inner.y)) / glm::length(vec2(inner - sample) * spacing);
      sums_.push_back(sums_.back() + glm::dvec2(height, slope));
    };
    for (int x = 0; x < last_.x; ++x) add({x, 0}, {0, 1});
    for (int y = 0; y < last_.y; ++y) add({last_.x, y}, {-1, 0});
    for (int x = last_.x; x > 0; --x) add({x, last_.y}, {0, -1});
    for (int y = last_.y; y > 0; --y) add({0, y}, {1, 0});
  }

  [[nodiscard]] float meanHeight() const { return static_cast<float>(sums_.back().x / length()); }

  /// The mean height and slope, within `reach` samples of one on the edge.
  [[nodiscard]] vec2 meanAround(ivec2 sample, float reach) const {
    const double along = sample.x + sample.y;
    const double middle = (sample.y == 0 || sample.x == last_.x ? along : length() - along) + 0.5;
    const double half = std::min(reach + 0.5, length() / 4);
    return (sumTo(middle + half) - sumTo(middle - half)) / (2 * half);
  }

 private:
  static constexpr int kSlopeCells = 4;

  [[nodiscard]] double length() const { return static_cast<double>(sums_.size() - 1); }
  [[nodiscard]] glm::dvec2 sumTo(double place) const {
    const double laps = place < 0 ? -1 : place >= length() ? 1 : 0;
    place -= laps * length();
    const std::size_t index = std::min(static_cast<std::size_t>(place), sums_.size() - 2);
    return laps * sums_.back() + glm::mix(sums_[index], sums_[index + 1], place - static_cast<double>(index));
  }

  ivec2 last_;
  std::vector<glm::dvec2> sums_;
};

GridLayout layoutFor(ivec2 samples, vec2 size) {
  constexpr float kLeastReach = 4096;
  constexpr float kReachInSizes = 2;
  constexpr float kDoublingInSizes = 1.0F / 32;
  // The border has all of the map's rows and columns, so a large map gets a thinner one.
  constexpr int kLargeMap = 2400;
  const float longest = std::max(size.x, size.y);
  return {.half = size / 2.0F,
          .evenCells = samples - 1,
          .borderCells = std::max(samples.x, samples.y) > kLargeMap ? 80 : 192,
          .doubling = kDoublingInSizes * longest,
          .reach = std::max(std::exp2(std::ceil(std::log2(kReachInSizes * longest))), kLeastReach)};
}

/// The height of hills about `width` across, `distance` metres from the map. It averages a little under 1 near the map.
/// Farther off, broader and taller ranges take over.
float hills(vec2 point, float distance, float width) {
  constexpr float kNearHeight = 1.5F;
  constexpr float kFarHeight = 5;
  constexpr float kFarWidth = 4;
  const float far = glm::smoothstep(1.5F * width, 6 * width, distance);
  return (far < 1 ? (1 - far) * kNearHeight * ridges(point / width + 5.3F) : 0) +
         (far > 0 ? far * kFarHeight * ridges(point / (kFarWidth * width) + 11.7F) : 0);
}

}  // namespace

HeightField withHorizon(const FloatImage& heights, vec2 size) {
  constexpr float kBlurPerMetre = 0.5F;  // The edge's shape spreads out and fades as it is carried on.
  constexpr float kReliefInEdgeHeights = 2.5F;
  constexpr float kHillWidthInHeights = 7;
  constexpr float kLeastWidthInSizes = 0.3F;
  constexpr float kSlopeRunInWidths = 0.05F;
  constexpr float kHandOverInWidths = 0.6F;
  const GridLayout layout = layoutFor(heights.size, size);
  const Rim rim(heights, layout.spacing());
  const auto range = std::ranges::minmax(heights.values);
  const float lowest = range.min;
  const float relief = std::min(kReliefInEdgeHeights * (rim.meanHeight() - lowest), (range.max - lowest) / 2);
  const float width = std::max(kHillWidthInHeights * relief, kLeastWidthInSizes * std::max(size.x, size.y));
  const float spacing = std::max(layout.spacing().x, layout.spacing().y);
  return {layout, [&](ivec2 node, vec2 point) {
            const ivec2 sample = node - layout.borderCells;
            const ivec2 nearest(std::clamp(sample.x, 0, layout.evenCells.x),
                                std::clamp(sample.y, 0, layout.evenCells.y));
            if (sample == nearest) return heights.at(sample.x, sample.y);
            const float distance = glm::length(glm::max(glm::abs(point) - layout.half, 0.0F));
            const vec2 edge = rim.meanAround(nearest, kBlurPerMetre * distance / spacing);
            const float run = kSlopeRunInWidths * width;
            const float carriedOn = edge.x + edge.y * run * distance / (run + distance);
            return glm::mix(carriedOn, lowest + relief * hills(point, distance, width),
                            glm::smoothstep(0.0F, kHandOverInWidths * width, distance));
          }};
}

}  // namespace thaw::scene
