// The frame of a compute shader that stage::Tiles::shade() runs. That shader defines shade().
#include "common/tile_list.glsl"

layout(local_size_x = 8, local_size_y = 8) in;  // One tile to a row.
layout(std430) readonly buffer Tiles TILE_LIST tiles;
uniform sampler2D uDepth;
layout(rgba16f) writeonly uniform image2D uColor;

void shade(ivec2 pixel);

// Each invocation takes one column of a tile, and so reads the list and the uniforms once for up to four pixels.
void main() {
  uint index = (gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x) * kTilesPerGroup + gl_LocalInvocationID.y;
  uvec2 entry = tiles.entries[min(index, tiles.count - 1u)];
  uint column = gl_LocalInvocationID.x;
  ivec2 foot = ivec2((entry.x & 0xffffu) + column, entry.x >> 16);
  uint left = index < tiles.count ? entry.y >> column & 0x01010101u : 0u;
  if (left == 0u) return;
  do {
    shade(foot + ivec2(0, findLSB(left) >> 3));
    left &= left - 1u;
  } while (left != 0u);
}
