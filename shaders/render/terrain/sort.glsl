// Tells which kind of ground a few pixels show.
#include "common/terrain.glsl"
#include "common/view.glsl"
#include "effects/snow/field.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/terrain/bare.glsl"
#include "render/terrain/detail.glsl"

// Whether a rectangle of ground has marks. It is judged on the finest level, from `level` on, whose pages are as wide as
// the rectangle, so its four corners fall in every page that it touches.
bool marksIn(vec2 middle, vec2 reach, float level) {
  float wanted = max(min(level, field.lastLevel), ceil(log2(2.0 * max(reach.x, reach.y) * field.levels[0].x / kPageSide) / log2(float(kLevelRatio))));
  bool marked = wanted > field.lastLevel;
  for (int i = 0; i < 4; ++i) {
    marked = marked || !isBlank(atlasUv(middle + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), min(wanted, field.lastLevel)));
  }
  return marked;
}

// `depths` are the nearest and the farthest in a rectangle of pixels.
int kindOfGround(vec2 first, vec2 size, vec2 depths) {
  vec3 ray = viewRay((first + 0.5 * size) / view.size);
  float near = linearDepth(depths.x);
  float far = linearDepth(depths.y);
  vec2 middle = view.eye.xz + ray.xz * (0.5 * (near + far));
  vec2 along = ray.xz * (0.5 * (far - near));
  float spread = 0.5 * length(size) * far / view.focalPixels;
  vec2 across = normalize(vec2(ray.z, -ray.x) + 1e-9) * spread;

  // The terrain is smooth, so four samples are enough for a small piece of it.
  const float kSlopeMargin = 0.2;
  const float kFarthestSampled = 170.0;  // In metres from the eye. Beyond, a crag could lie between the samples.
  vec2 shores = vec2(1.0, -2.0);  // The least and the most.
  bool rocky = far > kFarthestSampled;
  for (int i = 0; i < 4; ++i) {
    Terrain terrain = terrainAt(middle + along * float(2 * (i & 1) - 1) + across * float((i & 2) - 1));
    shores = vec2(min(shores.x, terrain.shore), max(shores.y, terrain.shore));
    rocky = rocky || terrain.rugged > 0.0 || length(terrain.slope) > kSheddingSlope - kSlopeMargin;
  }
  bool small = far - near < 3.0 || shores.x > 0.0 && far - near < 0.2 * near;
  if (small && detailShare(shores.y, 0.0) == 0.0) return kPondBed;
  if (shores.x < kFullCover + 0.03) return kAnyGround;
  if (detailShare(1.0, near) == 0.0) return kFarLand;

  vec2 reach = abs(along) + spread + 0.3 * snow.displacement;
  if (!small || rocky || far > terrainGrid.detailFade.x) return kAnyGround;
  if (mayHavePack(middle, reach)) return kSnowOnly;
  // No pixel of the tile covers less ground than this, and markAt() looks one level coarser.
  return marksIn(middle, reach, floor(levelFor(near / (view.focalPixels * view.upsampling))) + 1.0) ? kSnowOnly : kFreshSnow;
}
