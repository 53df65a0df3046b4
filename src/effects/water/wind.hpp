#pragma once

#include "effects/water/constants.hpp"
#include "effects/water/params.hpp"

namespace thaw::water {

/// The weather's share of the surface. It is the uniform block `WaterWind`: see effects/water/material/wind.glsl.
struct Wind {
  vec2 direction{0, 1};
  float swell = 0;    ///< The highest that it lifts the surface, in metres.
  float ripples = 0;  ///< A typical slope.
  float seconds = 0;
  float rain = 0;  ///< How often a drop lands, from 0 to 1.
  float dropStrength = 0;
  float padding = 0;

  /// A dry wind of `speed` metres a second that blows towards `heading`, which is in radians from +Z to +X.
  static Wind blowing(const Params& params, float speed, float heading, float seconds) {
    const float force = params.windWaves * speed / (speed + kHalfForceSpeed);
    return {headingVector(heading), kHighestSwell * force, kSteepestRipples * force, seconds};
  }
};

}  // namespace thaw::water
