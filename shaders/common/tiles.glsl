// The entry point of the compute shaders that render::Tiles::shade() runs. The including shader defines shade().
#include "common/tile_lists.glsl"

layout(local_size_x = kTileWidth, local_size_y = kTilesPerGroup) in;  // One tile to a row.
layout(std140) uniform TileHeads { ivec4 heads[kMostLists]; };
uniform sampler2D uTiles;
uniform int uList;
#ifdef READS_COLOR
layout(rgba16f) uniform image2D uColor;
#else
layout(rgba16f) writeonly uniform image2D uColor;
#endif

void shade(ivec2 pixel);

// Each invocation takes one column of a tile, and so reads the list and the uniforms once for up to four pixels.
void main() {
  int index = int((gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x) * kTilesPerGroup + gl_LocalInvocationID.y);
  int count = heads[uList].w;
  ivec4 tile = ivec4(texelFetch(uTiles, texelOfTile(uList, min(index, count - 1)), 0));
  int column = int(gl_LocalInvocationID.x);
  ivec2 foot = tile.xy + ivec2(column, 0);
  uint left = index < count ? uint(tile.z | tile.w << 16) >> column & kFirstColumn : 0u;
  if (left == 0u) return;
  do {
    shade(foot + ivec2(0, uint(findLSB(left)) / uint(kTileWidth)));
    left &= left - 1u;
  } while (left != 0u);
}
