// Lists the tiles of pixels that show one side of the water.
#pragma option BELOW
#include "common/find_tiles.glsl"
#include "common/view.glsl"
#include "effects/water/lift.glsl"

uniform sampler2D uDistance;  // See effects/water/mesh.frag.

void main() {
#if BELOW
  // A ray that never meets the surface may still start under it.
  vec3 start = view.eye + viewRay(vec2(firstPixel()) / view.size) * view.nearPlane;
  bool immersed = start.y - surfaceHeight(start.xz) < 0.07;
#endif
  uint mask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    float distance = texelFetch(uDistance, pixelOf(i), 0).x;
#if BELOW
    bool wet = distance < 0.0 || (immersed && distance == 0.0);
#else
    bool wet = distance > 0.0;
#endif
    mask |= wet ? 1u << i : 0u;
  }
  append(0, mask);
}
