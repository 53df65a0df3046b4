// Adds streams and puddles to the bodies' openness, and the current to both.
#include "common/per_pixel.glsl"
#include "effects/water/constants.glsl"
#include "effects/water/flow/textures.glsl"
#include "effects/water/shore.glsl"
#include "effects/water/solver.glsl"
#include "render/water/area.glsl"

uniform sampler2D uBodies;
uniform float uSolverDepth;
layout(rgba16f) uniform restrict writeonly image2D uOpenness;

void main() {
  const float kLeastCover = 0.4;
  const float kStillingIce = 0.002;
  vec2 uv = (vec2(thisPixel()) + 0.5) * area.texel * area.inverseSide;
  float edge = 0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5));
  FlowTexel flow = flowAt(areaPoint(uv));
  vec4 openness = textureLod(uBodies, uv, 0.0);
  bool stream = flow.own > 0.0 && flow.cover > kLeastCover && flow.ice < kStillingIce && edge > area.texel * area.inverseSide;
  if (stream && openness.x == 0.0) openness.xw = vec2(opennessOver(flow.depth, edge), shoaling(flow.depth, uSolverDepth));
  openness.yz = flow.velocity * step(kSlowestCurrent, length(flow.velocity)) * sign(openness.x);
  imageStore(uOpenness, thisPixel(), openness);
}
