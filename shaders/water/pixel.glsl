// The frame of a shader that runs once for each pixel of a list of tiles: see water::Footprint.
#include "common/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(std430) readonly buffer Tiles { uint tiles[]; };
uniform int uTileCount;
uniform bool uMasked;
layout(rgba16f) uniform restrict writeonly image2D uColor;
layout(r16f) uniform restrict writeonly image2D uFoamMask;

const uint kGroupsAcross = 64u;
const float kStillness = 0.5;  // How far temporal anti-aliasing may trust the last frame here.

// Threads to spare repeat a neighbour's pixel.
ivec2 thisPixel() {
  uint tile = tiles[min(gl_WorkGroupID.y * kGroupsAcross + gl_WorkGroupID.x, uint(uTileCount - 1))];
  return min(ivec2(uvec2(tile & 65535u, tile >> 16u) * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy), ivec2(view.size) - 1);
}

void store(ivec2 pixel, vec3 color, float foam) {
  imageStore(uColor, pixel, vec4(color, kStillness));
#if DEBUG
  if (uMasked) imageStore(uFoamMask, pixel, vec4(foam));
#endif
}
