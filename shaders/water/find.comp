// Lists the tiles of pixels that show one side of the water. Each invocation takes one tile.
#pragma option BELOW
#include "common/per_pixel.glsl"
#include "common/tile_list.glsl"
#include "common/view.glsl"
#include "water/lift.glsl"

uniform sampler2D uDistance;  // See water/mesh.frag.
uniform ivec2 uEnd;  // Past the last pixel.
layout(std430) buffer Tiles TILE_LIST tiles;

void main() {
  ivec2 first = uFirstPixel + ivec2(gl_GlobalInvocationID.xy) * kTile;
#if BELOW
  // A ray that never meets the surface may still start under it.
  vec3 start = view.eye + viewRay(vec2(first) / view.size) * view.nearPlane;
  bool immersed = start.y - surfaceHeight(start.xz) < 0.07;
#endif
  uint mask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    ivec2 pixel = first + ivec2(i % kTile.x, i / kTile.x);
    ivec2 inside = min(pixel, uEnd - 1);
    float distance = texelFetch(uDistance, inside, 0).x;
#if BELOW
    bool wet = distance < 0.0 || (immersed && distance == 0.0);
#else
    bool wet = distance > 0.0;
#endif
    mask |= wet && pixel == inside ? 1u << i : 0u;
  }
  APPEND_TILE(tiles, first, mask)
}
