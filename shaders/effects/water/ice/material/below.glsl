// Ice from the water: a glowing ceiling, which is dim where snow lies on it, and against which cracks and bubbles are silver.
#include "effects/water/ice/material/inside.glsl"
#include "effects/water/ice/material/top.glsl"
#include "effects/water/material/below.glsl"

// The light that leaves the underside towards `toEye`, before the water dims it.
vec3 iceUnderside(IceParams ice, WaterParams water, Lighting lighting, IcePixel pixel, IceTop top, vec3 toEye, float sun, sampler2D noise) {
  const float kHalvingSnow = 0.06;  // Metres.
  const float kLeastLight = 0.12;
  const float kHaloTightness = 14.0;
  vec3 illumination = lightInIce(lighting, mix(0.2, 1.0, sun));
  float scattering = saturate(0.15 + top.milk + top.white);
  // Clear ice shows the sky only within Snell's window, and beyond that mirrors the deep.
  vec3 clear = mix(0.7 * glowTowards(water, lighting, toEye * vec3(1.0, 0.1, 1.0)), 1.5 * lighting.zenith * sqrt(ice.color), ramp(0.6, 0.75, -toEye.y));
  vec3 color = mix(clear, illumination * ice.color * 1.3, scattering);
  color += lighting.sunColor * ice.color * sun / square(1.0 + kHaloTightness * (1.0 - dot(toEye, sunUnderWater(lighting))));
  color = mix(color, illumination * sqrt(ice.color) * 1.5, airInIce(ice, pixel, noise).amount);
  return color * mix(kLeastLight, 1.0, 1.0 / (1.0 + pixel.snow / kHalvingSnow));
}
