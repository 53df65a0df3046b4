// Lists the tiles that have pixels which nothing has been drawn on. Each invocation takes one tile.
#include "common/per_pixel.glsl"
#include "snow/tiles.glsl"

uniform sampler2D uColor;
uniform ivec2 uEnd;  // Past the last pixel to shade.

void main() {
  ivec2 first = uFirstPixel + ivec2(gl_GlobalInvocationID.xy) * kTile;
  uint mask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    ivec2 pixel = first + ivec2(i % kTile.x, i / kTile.x);
    bool blank = texelFetch(uColor, min(pixel, uEnd - 1), 0).a < 0.0;
    mask |= blank && all(lessThan(pixel, uEnd)) ? 1u << i : 0u;
  }
  if (mask == 0u) return;
  uint index = atomicAdd(tiles.count, 1u);
  tiles.list[index] = uvec2(first.x | first.y << 16, mask);
  if (index % (kTilesPerGroup * kGroupsPerRow) == 0u) {
    atomicAdd(tiles.groups.y, 1u);
    tiles.groups.x = kGroupsPerRow;
  }
}
