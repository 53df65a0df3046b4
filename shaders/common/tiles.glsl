// The entry point of the compute shaders that render::Tiles::shade() runs. The including shader defines shade().
#include "common/checkerboard.glsl"
#include "common/tile_lists.glsl"

layout(local_size_x = kTileWidth, local_size_y = kTilesPerGroup) in;  // One tile to a row.
layout(std140) uniform TileHeads { ivec4 heads[kMostLists]; };
uniform sampler2D uTiles;
uniform int uList;
uniform int uCheckerboard;  // See render::Checkerboard.
#ifdef READS_COLOR
layout(rgba16f) uniform image2D uColor;
#else
layout(rgba16f) writeonly uniform image2D uColor;
#endif

void shade(ivec2 pixel);

// On a checkerboard, the other pixel of the pair that is being shaded, if it is in the list too. Otherwise x is -1.
ivec2 twin = ivec2(-1);

// Stores the pixel's colour, and a copy of it in its twin. TAA tells the copy by its alpha.
void putColor(ivec2 pixel, vec4 color) {
  imageStore(uColor, pixel, color);
  if (twin.x >= 0) imageStore(uColor, twin, vec4(color.rgb, alphaOfCopy(color.a)));
}

// Each invocation takes one column of a tile, and so reads the list and the uniforms once for up to four pixels.
void main() {
  const uint kEvenColumns = 0x55555555u;
  const uint kBlackSquares = 0xaa55aa55u;
  int index = int((gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x) * kTilesPerGroup + gl_LocalInvocationID.y);
  int count = heads[uList].w;
  ivec4 tile = ivec4(texelFetch(uTiles, texelOfTile(uList, min(index, count - 1)), 0));
  int column = int(gl_LocalInvocationID.x);
  uint listed = index < count ? uint(tile.z | tile.w << 16) : 0u;
  uint twinListed = uCheckerboard == 0 ? 0u : (listed & kEvenColumns) << 1 | listed >> 1 & kEvenColumns;
  uint squares = uCheckerboard == 0 ? ~0u : ((tile.x + tile.y + uCheckerboard) & 1) == 0 ? kBlackSquares : ~kBlackSquares;
  uint left = (listed | twinListed) & squares & kFirstColumn << column;
  if (left == 0u) return;
  do {
    uint bit = left & -left;
    int row = tile.y + int(uint(findLSB(left)) / uint(kTileWidth));
    twin = ivec2((listed & twinListed & bit) != 0u ? tile.x + (column ^ 1) : -1, row);
    // A pixel whose twin is not in the list is shaded in every frame.
    shade(ivec2(tile.x + ((listed & bit) != 0u ? column : column ^ 1), row));
    left ^= bit;
  } while (left != 0u);
}
