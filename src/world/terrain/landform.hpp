#pragma once

#include "world/scene/description.hpp"

namespace thaw::scene {

/// The shape of each landscape, with its ponds dug in.
struct Landform {
  Landscape landscape;
  const std::vector<WaterBody>& water;

  [[nodiscard]] bool isLevel() const;
  /// The surface's height, and the snow's share of its full depth. That falls through 0 just above a waterline.
  [[nodiscard]] vec2 heightAndCover(vec2 point) const;

  static float driftReach(float radius) { return radius + 2.2F; }
  /// The snow that piles against something at (x, z) with radius z.
  static float driftHeight(vec2 point, vec3 obstacle);
};

/// About the metres from a pond's shore line; negative inside.
float shoreDistance(const WaterBody& pond, vec2 point);
/// Whether a point is in a pond, or on the first stretch of its bank. That always stands above its level, and its water
/// goes no further, however low the ground beyond may be.
bool withinBank(const WaterBody& pond, vec2 point);

}  // namespace thaw::scene
