// The sky behind everything: clouds, the sun or the moon, and stars; or else a panorama.
#pragma option PANORAMA
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/tiles.glsl"
#include "common/view.glsl"
#include "params/sky_block.glsl"
#include "render/clouds.glsl"
#include "render/panorama.glsl"

uniform sampler2D uPanorama;

float stars(vec3 direction) {
  vec3 grid = direction * 70.0;
  vec3 random = hash3(ivec3(floor(grid)));
  float pixels = length(fract(grid) - 0.25 - 0.5 * random) / 70.0 * min(view.focalPixels, 1400.0);
  return square(saturate(1.0 - pixels / 1.4)) * square(random.x) * smoothstep(0.03, 0.25, direction.y);
}

vec3 builtInSky(vec3 direction) {
  float fromSun = distance(direction, light.sunDirection);
  float disc = 14.0 * ramp(0.021, 0.018, fromSun) + 0.5 * exp(-14.0 * fromSun);
  // A reflection, which has a clip plane, has too few pixels for stars.
  float starlight = view.clipPlane.y == 0.0 ? light.night : 0.0;
  vec3 color = skyColor(direction) + (light.sunColor * disc + 1.5 * starlight * stars(direction)) * (1.0 - light.overcast);
  return addClouds(color, direction, max(sky.clouds, light.overcast));
}

// A panorama shows its own air. Haze beyond the usual climbs it from the horizon, to meet the hazy land.
vec3 panoramaSky(vec3 direction) {
  const float kClimbPerHaze = 0.012;
  vec3 color = panoramaColor(uPanorama, direction, radians(sky.panoramaTurn), 1.0 / (view.focalPixels * view.upsampling));
  float hazy = 1.0 - exp(-kClimbPerHaze * max(sky.haze - 1.0, 0.0) / max(direction.y, 1e-3));
  return mix(color * sky.panoramaStrength, skyColor(direction), max(hazy, light.overcast));
}

void shade(ivec2 pixel) {
  vec3 direction = normalize(viewRay((vec2(pixel) + 0.5) / view.size));
  vec3 color;
  if (PANORAMA == 1) color = panoramaSky(direction);
  else color = builtInSky(direction);
  // Falling snow hides the sky as it does the land.
  color = applyHaze(color, direction * 600.0 * light.overcast);
  imageStore(uColor, pixel, vec4(sky.backdrop ? vec3(0.3, 0.37, 0.48) : color, 1.0));
}
