// Lists of tiles of pixels: see render::Tiles. A list's head is an indirect dispatch, and in w how many tiles it has.
// A tile is a texel: its first pixel, and in two halves a bit for each pixel to shade.
const ivec2 kTile = ivec2(8, 4);
const int kTilesPerGroup = 8;
const int kGroupsPerRow = 16;
const int kMostLists = 6;

uniform int uListRoom;

ivec2 texelOfTile(int list, int index) {
  index += list * uListRoom;
  return ivec2(index & 4095, index >> 12);
}
