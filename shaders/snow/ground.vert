// One patch of the ground: see snow::GroundPatch.
#include "snow/surface.glsl"

layout(location = 0) in vec4 aPatch;
layout(location = 1) in vec4 aStrides;

invariant gl_Position;
out vec2 vPoint;  // Undisplaced.
out vec3 vPosition;
out vec2 vCell;

void main() {
  const int kCells = 8;
  vec2 cell = vec2(gl_VertexID % (kCells + 1), gl_VertexID / (kCells + 1));
  vec2 stride = vec2(cell.y == 0.0 ? aStrides.z : cell.y == kCells ? aStrides.w : 1.0,
                     cell.x == 0.0 ? aStrides.x : cell.x == kCells ? aStrides.y : 1.0);
  vCell = floor(cell / stride) * stride;
  vPoint = aPatch.xy + vCell * (aPatch.z / kCells);
  vPosition = groundSurface(vPoint);
  gl_ClipDistance[0] = dot(view.clipPlane, vec4(vPosition, 1.0));
  gl_Position = view.clipFromWorld * vec4(vPosition, 1.0);
}
