// Lists the tiles of pixels that show one side of the water. With two cascades, those that the fine one covers go in
// a second list.
#pragma option BELOW
#pragma option TWO_CASCADES
#include "common/find_tiles.glsl"
#include "common/view.glsl"
#include "render/water/lift.glsl"

uniform sampler2D uSurfaceDepth;  // See render/water/mesh.frag.

const float kTileMetres = 0.07;  // More than one tile covers of the near plane, in metres.

void main() {
#if BELOW
  // A ray that never meets the surface may still start under it.
  vec3 start = view.eye + viewRay(vec2(firstPixel()) / view.size) * view.nearPlane;
  bool immersed = start.y - surfaceHeight(start.xz) < kTileMetres;
#endif
  uint mask = 0u;
  uint fineMask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    float surfaceDepth = texelFetch(uSurfaceDepth, pixelOf(i), 0).x;
#if BELOW
    bool wet = surfaceDepth < 0.0 || (immersed && surfaceDepth == 0.0);
#else
    bool wet = surfaceDepth > 0.0;
#endif
    mask |= wet ? 1u << i : 0u;
    if (TWO_CASCADES == 1) {
      vec3 position = view.eye + viewRay((vec2(pixelOf(i)) + 0.5) / view.size) * abs(surfaceDepth);
      bool fine = all(lessThan(abs(areaUv(area, position.xz) - 0.5), vec2(0.5 - kFadeStartsAt)));
      fineMask |= wet && fine ? 1u << i : 0u;
    }
  }
  append(0, mask & ~fineMask);
  if (TWO_CASCADES == 1) append(1, fineMask);
}
