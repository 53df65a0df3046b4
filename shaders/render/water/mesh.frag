// Records the surface's depth in metres along the view's axis. It is negative from below, and 0 stands for no surface.
// A lake's grid spans its rectangle, and is cut to its outline here.
#pragma option LAKE
#include "render/water/body.glsl"

in float vEyeDepth;
in vec2 vPoint;
out float oSurfaceDepth;

void main() {
#if LAKE
  if (!inLake(vPoint)) discard;
#endif
  oSurfaceDepth = gl_FrontFacing ? vEyeDepth : -vEyeDepth;
}
