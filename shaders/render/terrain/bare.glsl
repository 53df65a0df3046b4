// The ground where it has no snow: the shore, and the mountains' rock. Each function that returns BareGround also adds
// its relief to `slope`.
#include "common/noise_texture.glsl"
#include "common/terrain.glsl"
#include "render/terrain/kinds.glsl"
#include "render/terrain/mountains.glsl"
#include "render/terrain/shore.glsl"

const float kFullCover = 0.75;  // The shore is bare only where the snow's cover is thinner than this.

// 1 where the ground has all its detail. It falls to 0 under water and in the distance, where the ground is plain.
float detailShare(float shore, float eyeDistance) { return ramp(-1.4, -0.3, shore) * ramp(600.0, 400.0, eyeDistance); }

// The shore and the mountains never meet, so they share two lookups of the noise, each at its own scale.
BareGround bareGround(int kind, vec2 point, Terrain terrain, float pixel, inout vec2 slope) {
  const BareGround kAllSnow = BareGround(vec3(0.0), 0.0);
  const vec2 kMountainFrequencies = vec2(1.0 / 62.0, 1.0 / 20.0);
  const vec2 kShoreFrequencies = vec2(0.9, 8.0);
  if (kind == kSnowOnly || kind == kFreshSnow) return kAllSnow;
  if (kind == kAnyGround && terrain.cover > kFullCover && length(point) < kNearestRock) return kAllSnow;
  float mountainous = smoothstep(kNearestRock, kFullRock, length(point));
  bool far = mountainous > 0.0;
  // Sliding the noise with the height keeps it from being drawn out down a cliff.
  point += mountainous * terrain.height * vec2(0.45, -0.5);
  vec2 frequencies = far ? kMountainFrequencies : kShoreFrequencies;
  vec4 broad = noiseAt(point * frequencies.x) * (far ? 1.0 : ramp(0.9, 0.3, pixel));
  vec4 fine = noiseAt(point * frequencies.y + 0.3 * broad.yz) * (far ? 1.0 : ramp(0.11, 0.03, pixel));
  if (kind == kPondBed) return BareGround(shore(point, terrain, broad, fine, pixel, slope).color, 1.0);
  if (kind == kFarLand || far && terrain.cover > kFullCover) return mountains(terrain, broad, fine, mountainous, slope);
  return shore(point, terrain, broad, fine, pixel, slope);
}
