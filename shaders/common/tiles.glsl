// The frame of a compute shader that stage::Tiles::shade() runs.
#include "common/tile_list.glsl"

layout(local_size_x = 32, local_size_y = 4) in;  // One tile to a row.
layout(std430) readonly buffer Tiles TILE_LIST tiles;
uniform sampler2D uDepth;
layout(rgba16f) writeonly uniform image2D uColor;

// False if this invocation has no pixel to shade.
bool findPixel(out ivec2 pixel) {
  uint index = (gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x) * kTilesPerGroup + gl_LocalInvocationID.y;
  uvec2 entry = tiles.entries[min(index, tiles.count - 1u)];
  uint within = gl_LocalInvocationID.x;
  pixel = ivec2(entry.x & 0xffffu, entry.x >> 16) + ivec2(within % uint(kTile.x), within / uint(kTile.x));
  return index < tiles.count && (entry.y >> within & 1u) != 0u;
}
