// Lists of screen tiles: see render::Tiles. A list's head holds the group counts of an indirect dispatch in xyz, and
// its number of tiles in w. Each tile is one texel: xy is its first pixel, and zw are the two 16-bit halves of a mask
// of the pixels to shade.
#include "common/tile_constants.glsl"

const ivec2 kTile = ivec2(kTileWidth, kTileHeight);
// The bits of a mask that stand for the first pixel of each row.
const uint kFirstColumn = 0xffffffffu / ((1u << kTileWidth) - 1u);

uniform int uListRoom;

ivec2 texelOfTile(int list, int index) {
  index += list * uListRoom;
  return ivec2(index & (kTilesPerRow - 1), uint(index) / uint(kTilesPerRow));
}
