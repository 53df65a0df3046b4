// Shades the snow on a level as the terrain's is shaded. render/terrain/ground.glsl explains the options.
#pragma option DETAIL 0 1 2 3
#pragma option MAPPED
#pragma option DEBUG
#define KIND kSnowOnly
#define THAWING 0
#define READS_COLOR
#include "render/terrain/ground.glsl"

// The pixel's colour describes the snow: see snow_pixel.glsl. Its marks sink straight down, so the point is its own.
Ground groundAt(ivec2 texel, vec3 position) {
  const float kShadowBias = 2.0;  // A level's lit faces cast shadows, unlike the terrain's.
  vec3 slopeAndShare = imageLoad(uColor, texel).rgb;
  // Along an edge, the occlusion map holds the foot of the wall below as well. The snow on ice has a share of 0, and no such edge.
  float occludable = slopeAndShare.z == 0.0 ? 1.0 : ramp(0.85, 1.0, slopeAndShare.z);
  Pack pack = packAt(position.xz);
  return Ground(Terrain(position.y - pack.lift, slopeAndShare.xy, slopeAndShare.z, 1.0, 0.0), pack, 0.0, occludable, kShadowBias);
}
