// The share of a wave that survives a step, over one body, and how the shallows slow it: see water::Simulation::step().
#include "effects/water/shore.glsl"
#include "effects/water/solver.glsl"
#include "render/water/area.glsl"
#include "render/water/body.glsl"

uniform sampler2D uSolid;
uniform float uSolverDepth;
uniform bool uFollows;  // The area follows the camera, so the water may go on beyond its edge.

in vec2 vUv;
out vec4 oOpenness;

void main() {
  vec2 point = areaPoint(vUv);
  float depth = body.level - bedAt(point).height;
  bool boundless = uFollows && body.open > 0.0;
  vec2 inset = min(vUv, 1.0 - vUv) / area.inverseSide;
  if (!uFollows) inset = min(inset, body.extent - abs(point - body.centre));
  float edge = min(inset.x, inset.y);
  float toOpenEdge = uFollows || body.open > 0.0 ? edge * area.inverseSide : 1.0;
  bool solid = texelFetch(uSolid, ivec2(gl_FragCoord.xy), 0).x > 0.5;
  bool wet = edge > area.texel && (boundless || insideOutline(point)) && !solid;
  oOpenness = wet && depth > 0.0 ? vec4(opennessOver(depth, toOpenEdge), 0.0, 0.0, shoaling(min(depth, uSolverDepth), uSolverDepth)) : vec4(0.0);
}
