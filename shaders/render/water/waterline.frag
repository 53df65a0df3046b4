// Nearness to a cut. Max blending keeps the nearest.
#include "effects/water/shore.glsl"
#include "render/water/waterlines.glsl"

in vec3 gFromCut;
out vec4 oMap;

void main() { oMap = vec4(1.0 - metresToWaterline(gFromCut.xy, gFromCut.z) / waterlines.reach, 0.0, 0.0, 0.0); }
