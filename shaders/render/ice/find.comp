// Lists the pixels of one side of the water that may show ice.
#include "common/find_tiles.glsl"
#include "common/view.glsl"
#include "render/ice/map.glsl"

uniform sampler2D uSurfaceDepth;  // See render/water/mesh.frag.
uniform float uSide;              // 1 from above, and -1 from below.

void main() {
  uint mask = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    float eyeDepth = uSide * texelFetch(uSurfaceDepth, pixelOf(i), 0).x;
    IcePoint ice = iceAt(view.eye.xz + viewRay((vec2(pixelOf(i)) + 0.5) / view.size).xz * eyeDepth, true);
    // The face of a broken edge shows through the water beside it.
    bool iced = ice.toBreak < 0.0 ? ice.toBreak > -0.95 * kFarFromBreak : ice.thickness > 0.0;
    mask |= eyeDepth > 0.0 && iced ? 1u << i : 0u;
  }
  append(0, mask);
}
