// Lists the tiles that have blank pixels. Each invocation takes one tile.
#include "common/per_pixel.glsl"
#include "common/tile_list.glsl"

uniform sampler2D uColor;
uniform sampler2D uDepth;
uniform ivec2 uEnd;  // Past the last pixel.
layout(std430) buffer SurfaceTiles TILE_LIST surfaces;
layout(std430) buffer SkyTiles TILE_LIST skies;

void main() {
  ivec2 first = uFirstPixel + ivec2(gl_GlobalInvocationID.xy) * kTile;
  uint blank = 0u;
  uint empty = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    ivec2 pixel = first + ivec2(i % kTile.x, i / kTile.x);
    ivec2 inside = min(pixel, uEnd - 1);
    blank |= texelFetch(uColor, inside, 0).a < 0.0 && pixel == inside ? 1u << i : 0u;
    empty |= texelFetch(uDepth, inside, 0).r == 0.0 ? 1u << i : 0u;
  }
  uint surface = blank & ~empty;
  uint sky = blank & empty;
  APPEND_TILE(surfaces, first, surface)
  APPEND_TILE(skies, first, sky)
}
