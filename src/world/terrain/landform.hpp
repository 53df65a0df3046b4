#pragma once

#include "world/scene/description.hpp"

namespace thaw::scene {

/// The shape of each landscape, with its ponds dug in.
struct Landform {
  Landscape landscape;
  const std::vector<WaterBody>& water;

  [[nodiscard]] bool isLevel() const;
  /// The surface's height, and the snow's depth as a share of its full depth. The share falls through 0 just above a
  /// waterline.
  [[nodiscard]] vec2 heightAndCover(vec2 point) const;

  static float driftReach(float radius) { return radius + 2.2F; }
  /// The height of the snow that piles up against an obstacle, which is given as (world X, world Z, radius).
  static float driftHeight(vec2 point, vec3 obstacle);
};

/// The approximate signed distance to a pond's shoreline, in metres. It is negative inside the pond.
float shoreDistance(const WaterBody& pond, vec2 point);
/// Whether a point is in a pond, or on the first stretch of its bank. The bank always stands above the pond's level,
/// and the water ends there, however low the ground beyond may be.
bool withinBank(const WaterBody& pond, vec2 point);

}  // namespace thaw::scene
