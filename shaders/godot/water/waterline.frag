// Nearness to a cut, and the same on its outer side only. Max blending keeps the nearest, so the two differ inside a mesh.
#include "effects/water/shore.glsl"

in vec4 vFromCut;
out vec4 oNearness;

void main() {
  float nearness = 1.0 - metresToWaterline(vFromCut.xy, vFromCut.z) / vFromCut.w;
  oNearness = vec4(nearness, vFromCut.y > 0.0 ? nearness : 0.0, 0.0, 0.0);
}
