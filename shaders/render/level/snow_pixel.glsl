// A level's snow is shaded once for each pixel, by render/level/snow.comp. Until then the pixel's colour describes it.
#include "common/noise_texture.glsl"
#include "render/terrain/thaw.glsl"

const float kLevelSnowAlpha = -2.0;  // See render/blank.comp.

// `share` is the snow's depth, as a share of its full depth.
vec4 unshadedSnow(vec2 slope, float share) { return vec4(slope, share, kLevelSnowAlpha); }

// Whether the melt has left no snow on a face, so that the level shows.
bool isMeltedAway(vec3 position, vec2 slope, float share, float lift) {
  const float kFraysPerMetre = 2.5;
  const float kFraying = 0.05;
  const float kThinnestShare = 0.6;  // A rim or a rail keeps its snow for nearly as long as the rest.
  if (snowMelt.state.x == 0.0) return false;
  float fraying = kFraying * (1.0 + noiseAt(position.xz * kFraysPerMetre).x) * saturate(20.0 * snowMelt.thaw);
  return levelSnowLeftAt(position, slope, max(share, kThinnestShare), lift).depth <= max(fraying, 0.0);
}
