// The share of a wave that survives a step, and how the shallows slow it: see water::Simulation::step(). It is 0 on land, inside
// what stands in the water, and beyond the water's rectangle.
#include "effects/water/shore.glsl"
#include "effects/water/solver.glsl"
#include "godot/water/bed.glsl"

uniform sampler2D uWaterlines;
uniform mat4 uWaterFromUv;  // To a space in which the water spans -1 to 1 along X and Z.
uniform float uSolverDepth;
uniform bool uFollows;      // The water goes on beyond the map's edge.

in vec2 vUv;
out vec4 oOpenness;

void main() {
  const float kLeastLead = 0.004;  // More than the rounding of the waterlines' map.
  vec2 nearness = textureLod(uWaterlines, vUv, 0.0).xy;
  bool solid = nearness.x > nearness.y + kLeastLead && covered(vUv);
  vec2 inset = min(vUv, 1.0 - vUv);
  float edge = min(inset.x, inset.y);
  vec2 local = abs((uWaterFromUv * vec4(vUv.x, 0.0, vUv.y, 1.0)).xz);
  bool wet = max(local.x, local.y) < 1.0 && edge * float(textureSize(uUnder, 0).x) > 1.0 && !solid;
  float depth = depthAt(vUv);
  if (!wet || depth <= 0.0) {
    oOpenness = vec4(0.0);
    return;
  }
  oOpenness = vec4(opennessOver(depth, uFollows ? edge : 1.0), 0.0, 0.0, shoaling(min(depth, uSolverDepth), uSolverDepth));
}
