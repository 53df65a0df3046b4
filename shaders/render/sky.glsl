// The sky in a direction, as pure functions: clouds, the sun or the moon, and stars; or else a panorama.
#include "render/clouds.glsl"
#include "render/panorama.glsl"

// `focalPixels` is the pixels that 1 m covers at a distance of 1 m.
float stars(vec3 direction, float focalPixels) {
  vec3 grid = direction * 70.0;
  vec3 random = hash3(ivec3(floor(grid)));
  float pixels = length(fract(grid) - 0.25 - 0.5 * random) / 70.0 * min(focalPixels, 1400.0);
  return square(saturate(1.0 - pixels / 1.4)) * square(random.x) * smoothstep(0.03, 0.25, direction.y);
}

vec3 builtInSky(Lighting lighting, sampler2D noise, sampler2D puffs, vec3 direction, float clouds, float starlight, float focalPixels) {
  float fromSun = distance(direction, lighting.sunDirection);
  float disc = 14.0 * ramp(0.021, 0.018, fromSun) + 0.5 * exp(-14.0 * fromSun);
  vec3 lights = lighting.sunColor * disc + 1.5 * starlight * stars(direction, focalPixels);
  vec3 color = skyColor(lighting, direction) + lights * (1.0 - lighting.overcast);
  return addClouds(lighting, noise, puffs, color, direction, max(clouds, lighting.overcast));
}

// A panorama shows its own air. Haze beyond the usual climbs it from the horizon, to meet the hazy land.
vec3 hazyPanorama(Lighting lighting, vec3 color, vec3 direction, float extraHaze) {
  const float kClimbPerHaze = 0.012;
  float hazy = 1.0 - exp(-kClimbPerHaze * max(extraHaze, 0.0) / max(direction.y, 1e-3));
  return mix(color, skyColor(lighting, direction), max(hazy, lighting.overcast));
}

// Falling snow hides the sky as it does the land.
vec3 behindSnowfall(Lighting lighting, vec3 color, vec3 direction) {
  return applyHaze(lighting, color, direction * 600.0 * lighting.overcast);
}
