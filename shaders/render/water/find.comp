// Lists the tiles of pixels that show one side of the water.
#pragma option BELOW
#include "common/find_tiles.glsl"
#include "common/view.glsl"
#include "render/water/lift.glsl"

uniform sampler2D uSurfaceDepth;  // See render/water/mesh.frag.

void main() {
#if BELOW
  // A ray that never meets the surface may still start under it.
  vec3 start = view.eye + viewRay(vec2(firstPixel()) / view.size) * view.nearPlane;
  bool immersed = start.y - surfaceHeight(start.xz) < 0.07;
#endif
  uint mask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    float surfaceDepth = texelFetch(uSurfaceDepth, pixelOf(i), 0).x;
#if BELOW
    bool wet = surfaceDepth < 0.0 || (immersed && surfaceDepth == 0.0);
#else
    bool wet = surfaceDepth > 0.0;
#endif
    mask |= wet ? 1u << i : 0u;
  }
  append(0, mask);
}
