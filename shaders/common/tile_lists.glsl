// Lists of tiles of pixels: see render::Tiles. A list's head is an indirect dispatch, and in w how many tiles it has.
// A tile is a texel: its first pixel, and in two halves a bit for each pixel to shade.
#include "common/tile_constants.glsl"

const ivec2 kTile = ivec2(kTileWidth, kTileHeight);

uniform int uListRoom;

ivec2 texelOfTile(int list, int index) {
  index += list * uListRoom;
  return ivec2(index & (kTilesPerRow - 1), uint(index) / uint(kTilesPerRow));
}
