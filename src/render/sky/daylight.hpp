#pragma once

#include "base/math.hpp"
#include "render/params.hpp"

namespace thaw::render {

/// The light of the sun and the sky in clear weather. Its members are as in common/lighting.glsl.
struct Daylight {
  vec3 sunDirection{0, 1, 0};
  vec3 sun{0};
  vec3 skyAmbient{0};
  std::optional<vec3> groundAmbient;  ///< With none, it is what the snow sends back.
  vec3 zenith{0};
  vec3 horizon{0};
  vec3 glow{0};
  vec3 nearAirTint{1};  ///< The colour of the air close by, over that of the horizon.
  float night = 0;
};

/// The built-in sky at the time of day.
Daylight timeOfDayLight(const SkyParams& sky);

/// The light with the colours that the user has chosen for the sun, the sky and the haze. It keeps its brightness.
Daylight withChosenColors(Daylight light, const SkyParams& sky);

}  // namespace thaw::render
