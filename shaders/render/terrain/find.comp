// Lists the pixels that no object hides: the ground's, which SORTED parts by their kind, and after them the sky's.
#pragma option SORTED
#include "common/find_tiles.glsl"
#include "render/terrain/sort.glsl"

uniform sampler2D uDepth;
uniform sampler2D uColor;  // See render/blank.comp.

void main() {
  uint ground = 0u;
  uint sky = 0u;
  vec2 depths = vec2(0.0, 1.0);  // The ground's nearest and farthest.
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    float depth = texelFetch(uDepth, pixelOf(i), 0).r;
    bool shows = depth > 0.0 && texelFetch(uColor, pixelOf(i), 0).a < 0.0;
    ground |= shows ? 1u << i : 0u;
    sky |= depth == 0.0 ? 1u << i : 0u;
    depths = shows ? vec2(max(depths.x, depth), min(depths.y, depth)) : depths;
  }
  append(SORTED == 1 ? kindOfGround(vec2(firstPixel()), vec2(kTile), depths) : kAnyGround, ground);
  append(SORTED == 1 ? kKindsOfGround : 1, sky);
}
