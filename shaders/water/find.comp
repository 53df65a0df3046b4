// Lists the tiles of blocks that show one side of the water. Each invocation takes one tile.
#pragma option BELOW
#include "common/per_pixel.glsl"
#include "common/tile_list.glsl"
#include "water/block.glsl"
#include "water/lift.glsl"

uniform ivec2 uEnd;  // Past the last block.
layout(std430) buffer Tiles TILE_LIST tiles;

void main() {
  ivec2 first = uFirstPixel + ivec2(gl_GlobalInvocationID.xy) * kTile;
#if BELOW
  // A ray that never meets the surface may still start under it.
  vec3 start = view.eye + viewRay(vec2(first << LOW) / view.size) * view.nearPlane;
  bool immersed = start.y - surfaceHeight(start.xz) < 0.07;
#endif
  uint mask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    ivec2 block = first + ivec2(i % kTile.x, i / kTile.x);
    ivec2 inside = min(block, uEnd - 1);
    vec4 distances = distancesIn(inside);
#if BELOW
    bool wet = any(lessThan(distances, vec4(0.0))) || (immersed && any(equal(distances, vec4(0.0))));
#else
    bool wet = any(greaterThan(distances, vec4(0.0)));
#endif
    mask |= wet && block == inside ? 1u << i : 0u;
  }
  APPEND_TILE(tiles, first, mask)
}
