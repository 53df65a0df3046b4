// What the ice's material needs of the frame, for sheets and floes alike.
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/shadow.glsl"
#include "effects/snow/material/lighting.glsl"
#include "effects/water/ice/material/above.glsl"
#include "params/ice_block.glsl"
#include "params/snow_block.glsl"
#include "params/water_block.glsl"
#include "render/ice/gathered.glsl"
#include "render/water/screen.glsl"

// The light that level snow at a point sends to the eye, so that frost matches the snow beside it.
vec3 lightOfSnow(vec3 position, vec3 toEye, vec2 slope, float sun) {
  const vec3 kUp = vec3(0.0, 1.0, 0.0);
  SnowSurface surface = SnowSurface(snow.color, normalFromSlope(slope), kUp, slope, snow.smoothness, 0.0, 0.0, 0.0, 1.0, 0.0);
  float lostInSunshine = 0.9 * sun * saturate(light.sunColor.r - 0.3);
  return shadeSnow(snow, light, surface, toEye, sun) + snow.color * lampLight(position, kUp) * (1.0 - lostInSunshine);
}

float sunOnIceAt(vec3 position) { return mix(sunShadow(position, vec3(0.0, 0.5, 0.0)), 1.0, kSunSpreadByCloud * light.overcast); }
