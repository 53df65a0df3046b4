// The shared part of the compute shaders that render::Tiles::find() runs. Each invocation classifies one tile.
#include "common/per_pixel.glsl"
#include "common/tile_lists.glsl"

layout(std430) buffer TileHeads { ivec4 heads[kMostLists]; };
layout(rgba32f) writeonly uniform image2D uTiles;
uniform ivec2 uEnd;  // Past the last pixel.

ivec2 firstPixel() { return uFirstPixel + ivec2(gl_GlobalInvocationID.xy) * kTile; }

// The pixel that has this bit of a tile's mask, or the nearest one that is in the picture.
ivec2 pixelOf(int bit) { return min(firstPixel() + ivec2(bit % kTile.x, bit / kTile.x), uEnd - 1); }

void append(int list, uint mask) {
  uvec2 inside = uvec2(clamp(uEnd - firstPixel(), ivec2(0), kTile));
  mask &= ((1u << inside.x) - 1u) * (kFirstColumn >> kTileWidth * (kTileHeight - inside.y));
  if (mask == 0u) return;
  int index = atomicAdd(heads[list].w, 1);
  imageStore(uTiles, texelOfTile(list, index), vec4(firstPixel(), mask & 0xffffu, mask >> 16));
  if (index % (kTilesPerGroup * kGroupsPerRow) == 0) atomicAdd(heads[list].y, 1);
}
