// No snow falls on the terrain under a level.
#include "common/terrain.glsl"
#include "params/snow_block.glsl"
#include "render/level/field.glsl"

// The terrain without the share of its snow that is kept off. It is bare as the shore is.
Terrain sheltered(Terrain terrain, float shelter) {
  const float kBareShore = -0.55;
  terrain.height -= snow.displacement * terrain.cover * shelter;
  terrain.cover *= 1.0 - shelter;
  terrain.shore = min(terrain.shore, max(mix(terrain.shore, 2.0 * kBareShore, shelter), kBareShore));
  return terrain;
}
