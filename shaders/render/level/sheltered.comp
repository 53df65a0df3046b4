// Shades the terrain where a level keeps the snow off it. render/terrain/ground.glsl explains the options.
#pragma option DETAIL 0 1 2 3
#pragma option THAWING
#pragma option MAPPED
#define KIND kAnyGround
#define DEBUG 0
#include "render/level/shelter.glsl"
#include "render/terrain/ground.glsl"

Ground groundAt(ivec2 texel, vec3 position) {
  Terrain terrain = terrainAt(position.xz);
  float shelter = levelShelter(levelUv(position.xz));
  float dry = ramp(-0.3, 0.3, terrain.shore);  // The bed of a pond looks the same under a bridge.
  return Ground(sheltered(terrain, shelter), shareOf(packAt(position.xz), 1.0 - shelter), shelter * dry, 1.0, 0.0);
}
