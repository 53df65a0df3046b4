// A body's displaced grid. The outermost vertices of open water go to the horizon.
#include "common/view.glsl"
#include "render/water/constants.glsl"
#include "render/water/lift.glsl"

uniform int uCells;
uniform vec4 uBounds;  // Centre and half-size.

out float vEyeDepth;

void main() {
  ivec2 index = ivec2(gl_VertexID % (uCells + 1), gl_VertexID / (uCells + 1));
  vec2 across = vec2(2 * index - uCells) / float(uCells);
  bool far = body.open > 0.0 && any(equal(index % uCells, ivec2(0)));
  vec2 point = uBounds.xy + across * (far ? vec2(kHorizonMetres) : uBounds.zw);
  vec3 world = vec3(point.x, far ? body.level : surfaceHeight(point), point.y);
  gl_Position = view.clipFromWorld * vec4(world, 1.0);
  vEyeDepth = gl_Position.w;
}
