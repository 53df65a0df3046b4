// Shades the terrain. ground.glsl explains the options.
#pragma option DETAIL 0 1 2 3
#pragma option KIND 0 1 2 3 4
#pragma option THAWING
#pragma option MAPPED
#pragma option DEBUG
#include "render/terrain/ground.glsl"

Ground groundAt(ivec2 texel, vec3 position) {
  Pack pack = KIND < kFreshSnow ? packAt(position.xz) : KIND == kFreshSnow || THAWING == 1 ? driftsAt(position.xz) : noPack();
  Terrain terrain = terrainAt(position.xz);
  if (KIND == kAnyGround || KIND == kPondBed) pack = shareOf(pack, shareAshore(terrain));
  return Ground(terrain, pack, 0.0, 1.0, 0.0);
}
