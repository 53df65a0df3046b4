// The frame of a shader that runs over a list of tiles: see water::Footprint. A thread shades one pixel, or at the low
// tier one pixel of a block of four, for all of them that hold water.
#include "water/debug.glsl"

#if LOW
layout(local_size_x = 8, local_size_y = 4) in;
#else
layout(local_size_x = 16, local_size_y = 8) in;
#endif
uniform sampler2D uDistance;
layout(std430) readonly buffer Tiles { uint tiles[]; };
uniform int uTileCount;
uniform bool uMasked;
layout(rgba16f) uniform restrict writeonly image2D uColor;
layout(r16f) uniform restrict writeonly image2D uFoamMask;

const uint kGroupsAcross = 64u;
const float kStillness = 0.5;  // How far temporal anti-aliasing may trust the last frame here.

const ivec2 kCorners[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

struct Block {
  ivec2 first;
  vec4 distances;  // From water/mesh.frag, for each of kCorners.
  vec2 uv;         // The pixel to shade, and its distance.
  float distance;
};

// `side` is 1 to prefer a pixel that meets the surface from above, and -1 from below. Threads to spare repeat a tile.
Block thisBlock(float side) {
  uint tile = tiles[min(gl_WorkGroupID.y * kGroupsAcross + gl_WorkGroupID.x, uint(uTileCount - 1))];
  ivec2 first = ivec2(uvec2(tile & 65535u, tile >> 16u) * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy) << LOW;
  first = min(first, (ivec2(view.size) - 1) >> LOW << LOW);
#if LOW
  vec4 distances = textureGather(uDistance, vec2(first + 1) / view.size).wzxy;
  bvec4 meets = greaterThan(distances * side, vec4(0.0));
  vec3 chosen = meets.x ? vec3(0.0, 0.0, distances.x) : meets.y ? vec3(1.0, 0.0, distances.y)
              : meets.z ? vec3(0.0, 1.0, distances.z) : vec3(1.0, 1.0, distances.w);
#else
  vec4 distances = texelFetch(uDistance, first, 0).xxxx;
  vec3 chosen = vec3(0.0, 0.0, distances.x);
#endif
  return Block(first, distances, min(vec2(first) + chosen.xy + 0.5, view.size - 0.5) / view.size, chosen.z);
}

void store(ivec2 pixel, vec3 color, float foam) {
  imageStore(uColor, pixel, vec4(color, kStillness));
#if DEBUG
  if (uMasked) imageStore(uFoamMask, pixel, vec4(foam));
#endif
}

void store(Block block, bvec4 wet, vec3 color, float foam) {
  for (int i = 0; i < 1 << 2 * LOW; ++i) {
    if (wet[i]) store(block.first + kCorners[i], color, foam);
  }
}
