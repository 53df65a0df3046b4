// Puts one vertex of a tessellated patch on the ground's surface.
#include "render/terrain/surface.glsl"

layout(quads, equal_spacing, cw) in;

patch in vec3 tCornerAndSize;

// Near and far patches are drawn by different variants, which must agree where they meet.
invariant gl_Position;

void main() {
  vec4 position = vec4(groundSurface(tCornerAndSize.xy + gl_TessCoord.xy * tCornerAndSize.z), 1.0);
  gl_ClipDistance[0] = dot(view.clipPlane, position);
  gl_Position = view.clipFromWorld * position;
}
