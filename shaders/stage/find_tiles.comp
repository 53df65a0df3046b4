// Lists the tiles that have blank pixels. Each invocation takes one tile.
#include "common/per_pixel.glsl"
#include "common/plain.glsl"
#include "common/tile_list.glsl"
#include "common/view.glsl"

uniform sampler2D uColor;
uniform sampler2D uDepth;
uniform ivec2 uEnd;  // Past the last pixel.
layout(std430) buffer GroundTiles TILE_LIST grounds;
layout(std430) buffer PlainTiles TILE_LIST plains;
layout(std430) buffer SkyTiles TILE_LIST skies;

void main() {
  ivec2 first = uFirstPixel + ivec2(gl_GlobalInvocationID.xy) * kTile;
  uint surface = 0u;
  uint sky = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    ivec2 pixel = first + ivec2(i % kTile.x, i / kTile.x);
    ivec2 inside = min(pixel, uEnd - 1);
    float depth = texelFetch(uDepth, inside, 0).r;
    bool blank = texelFetch(uColor, inside, 0).a < 0.0 && pixel == inside;
    bool ground = blank && depth > 0.0;
    surface |= ground ? 1u << i : 0u;
    sky |= blank && !ground ? 1u << i : 0u;
  }
  // The ground is smooth, so a tile is plain if its corners are.
  const uint kCorners = 0x81000081u;
  float nearest = 1e30;
  vec3 highest = vec3(0.0, -1e30, 0.0);
  for (int i = 0; i < 4; ++i) {
    ivec2 pixel = min(first + ivec2(i & 1, i >> 1) * (kTile - 1), uEnd - 1);
    float depth = texelFetch(uDepth, pixel, 0).r;
    vec3 position = worldFromDepth((vec2(pixel) + 0.5) / view.size, depth);
    highest = position.y > highest.y ? position : highest;
    nearest = min(nearest, linearDepth(depth));
  }
  uint detailed = (surface & kCorners) != kCorners || detailShare(terrainAt(highest.xz), nearest) > 0.0 ? surface : 0u;
  uint plain = surface ^ detailed;
  APPEND_TILE(grounds, first, detailed)
  APPEND_TILE(plains, first, plain)
  APPEND_TILE(skies, first, sky)
}
