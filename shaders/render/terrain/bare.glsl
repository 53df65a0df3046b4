// The ground where it has no snow: the shore, and rock. Each function that returns BareGround also adds
// its relief to `slope`.
#include "render/terrain/kinds.glsl"
#include "render/terrain/rock.glsl"
#include "render/terrain/shore.glsl"

const float kFullCover = 0.75;  // The shore is bare only where the snow's cover is thinner than this.
const float kSteepestShore = 1.8;  // No shingle lies on a steeper slope, such as the face behind a waterfall.

// A point is shore, cliff or mountain, so the three share two lookups of the noise, each at its own scale.
BareGround bareGround(SnowParams snow, sampler2D noise, int kind, vec2 point, Terrain terrain, float pixel, inout vec2 slope) {
  const BareGround kAllSnow = BareGround(vec3(0.0), 0.0);
  const vec2 kShoreFrequencies = vec2(0.9, 8.0);
  const vec2 kCliffFrequencies = vec2(1.0 / 7.0, 1.0 / 1.3);
  const vec2 kMountainFrequencies = vec2(1.0 / 62.0, 1.0 / 20.0);
  const vec2 kFadingPixels = vec2(0.85, 0.26);  // A noise fades out as a pixel grows between these shares of its period.
  if (kind == kSnowOnly || kind == kFreshSnow) return kAllSnow;
  bool ashore = kind == kPondBed || kind == kAnyGround && terrain.shore < kFullCover && length(terrain.slope) < kSteepestShore;
  bool rugged = !ashore && terrain.rugged > 0.0;
  if (!ashore && !rugged && length(terrain.slope) < kSheddingSlope) return kAllSnow;
  // Sliding the noise with the height keeps it from being drawn out down a cliff.
  if (!ashore) point += terrain.height * vec2(0.45, -0.5);
  vec2 frequencies = ashore ? kShoreFrequencies : rugged ? kMountainFrequencies : kCliffFrequencies;
  vec2 pixels = rugged ? vec2(0.0) : pixel * frequencies;
  vec4 broad = noiseAt(noise, point * frequencies.x) * ramp(kFadingPixels.x, kFadingPixels.y, pixels.x);
  vec4 fine = noiseAt(noise, point * frequencies.y + 0.3 * broad.yz) * ramp(kFadingPixels.x, kFadingPixels.y, pixels.y);
  if (kind == kPondBed) return BareGround(shore(snow, point, terrain, broad, fine, pixel, slope).color, 1.0);
  if (ashore) return shore(snow, point, terrain, broad, fine, pixel, slope);
  if (rugged) return mountains(terrain, broad, fine, slope);
  return cliff(point, terrain, broad, fine, pixel, slope);
}
