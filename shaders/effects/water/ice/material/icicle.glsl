// An icicle: cloudy at its root and glassy at its tip, with ribs, and a glow where the sun is behind it.
#include "effects/water/ice/material/pixel.glsl"

struct IciclePoint {
  vec3 position;
  vec3 normal;
  float along;  // From 0 at its root to 1 at its tip.
  vec2 flutes;  // Where it lies in the streaks of air that run along it.
};

// Gives linear light, before haze. `sun` is 1 in the sun and 0 in shadow.
vec3 shadeIcicle(IceParams ice, Lighting lighting, IciclePoint point, vec3 toEye, float sun, sampler2D noise) {
  const float kSunInShadow = 0.4;
  const float kGlassBrightness = 0.62;
  const float kFrostBrightness = 1.3;
  const float kGlowFromBehind = 0.6;
  const float kHighlightPower = 40.0;
  vec3 illumination = lightInIce(lighting, mix(kSunInShadow, 1.0, sun)) + lampLight(lighting, point.position, point.normal);
  float facing = saturate(dot(point.normal, toEye));
  float streaks = noiseAt(noise, point.flutes).x;

  // The eye looks through the most ice at its middle, which has the deepest colour.
  vec3 glass = ice.color * mix(vec3(1.0), ice.color * ice.color, facing) * kGlassBrightness;
  float lit = dot(point.normal, normalize(lighting.sunDirection + vec3(0.0, 0.6, 0.0)));
  float frosted = ramp(-0.15, 0.75, 0.62 - 0.7 * point.along + 0.55 * streaks + 0.5 * lit) * min(0.4 + 0.6 * ice.frost, 1.0);
  vec3 color = mix(glass, mix(ice.color, vec3(1.0), frosted * frosted) * kFrostBrightness, frosted) * illumination;

  vec3 ray = reflect(-toEye, point.normal);
  color = mix(color, skyColor(lighting, vec3(ray.x, abs(ray.y), ray.z)), 0.6 * square(square(1.0 - facing)));
  float glow = kGlowFromBehind * facing * square(saturate(-dot(toEye, lighting.sunDirection)));
  return color + lighting.sunColor * sun * (ice.color * glow + pow(saturate(dot(ray, lighting.sunDirection)), kHighlightPower));
}
