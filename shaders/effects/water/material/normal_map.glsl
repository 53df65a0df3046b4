// Reading the scrolling normal map that water::NormalMap draws. Its X runs downwind, and a typical slope in it is 1.
// Each of its textures holds two numbers, now and a quarter of a period later, so that mixing them sets every ripple moving.
#include "effects/water/material/wind.glsl"
#include "params/water.glsl"

const float kMapMetres = 5.0;       // The side at which its curvatures are true.
const float kSlopeSpan = 6.0;       // The range of slopes that fits between the texels' 0 and 1.
const float kCurvatureSpan = 56.0;  // The same for curvatures.
const float kImageSlope = 0.25;     // The slope in a user's image that counts as 1.

// Two numbers of the map, from -0.5 to 0.5. `noise` bends the wind's ripples and staggers them, which hides their repeats.
vec2 normalMapAt(sampler2D part, WaterParams water, Wind wind, vec2 point, vec4 noise) {
  const float kBendMetres = 0.5;
  const float kRadiansPerSecond = 2.1;
  const float kStaggerRadians = 2.0;
  float phase = water.normalMapGiven ? 0.0 : kRadiansPerSecond * wind.seconds + kStaggerRadians * noise.x;
  vec2 bent = point + noise.xw * (water.normalMapGiven ? 0.0 : kBendMetres);
  vec2 scrolled = bent * windAxes(wind) - vec2(water.flowSpeed * wind.seconds, 0.0);
  vec4 texel = textureLod(part, scrolled / water.normalMapSize, 0.0) - 0.5;
  return texel.xy * cos(phase) + texel.zw * sin(phase);
}
