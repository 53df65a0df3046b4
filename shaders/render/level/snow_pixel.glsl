// A level's snow is shaded once for each pixel, by render/level/snow.comp. Until then the pixel's colour describes it.
#include "common/noise_texture.glsl"
#include "render/terrain/thaw.glsl"

const float kLevelSnowAlpha = -2.0;  // See render/blank.comp.

// `share` is the snow's depth, as a share of its full depth.
vec4 unshadedSnow(vec2 slope, float share) { return vec4(slope, share, kLevelSnowAlpha); }

// Above 0 where the thaw has left snow. Elsewhere the level shows.
float snowLeftAt(vec3 position) {
  const float kFraysPerMetre = 2.5;
  const float kFraying = 0.05;
  if (weather.thaw == 0.0) return 1.0;
  return snowLeft(noiseAt(position.xz * kPatchFrequency).x, position.y) + kFraying * noiseAt(position.xz * kFraysPerMetre).x;
}
