// One patch of the ground: see snow::GroundPatch.
#include "effects/snow/surface.glsl"

layout(location = 0) in vec3 aPatch;
layout(location = 1) in vec4 aStrides;

void main() {
  const int kCells = 8;
  vec2 cell = vec2(gl_VertexID % (kCells + 1), gl_VertexID / (kCells + 1));
  vec2 stride = vec2(cell.y == 0.0 ? aStrides.z : cell.y == kCells ? aStrides.w : 1.0,
                     cell.x == 0.0 ? aStrides.x : cell.x == kCells ? aStrides.y : 1.0);
  vec4 position = vec4(groundSurface(aPatch.xy + floor(cell / stride) * stride * (aPatch.z / kCells)), 1.0);
  gl_ClipDistance[0] = dot(view.clipPlane, position);
  gl_Position = view.clipFromWorld * position;
}
