// A grid over the pool, which the interaction texture lifts.
#include "effects/water/interaction.glsl"
#include "examples/water_pool.glsl"

uniform int uCells;

out float vEyeDepth;

const ivec2 kCorners[6] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};

void main() {
  int cell = gl_VertexID / 6;
  vec2 uv = vec2(ivec2(cell % uCells, cell / uCells) + kCorners[gl_VertexID % 6]) / float(uCells);
  vec2 point = (2.0 * uv - 1.0) * pool.halfSide;
  gl_Position = camera.clipFromWorld * vec4(point.x, disturbanceAt(uInteraction, area, point).height, point.y, 1.0);
  vEyeDepth = gl_Position.w;
}
