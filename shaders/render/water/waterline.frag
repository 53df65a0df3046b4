// Nearness to a cut. Max blending keeps the nearest.
#include "render/water/waterlines.glsl"

in vec3 gFromCut;
out vec4 oMap;

void main() {
  float distance = length(vec2(max(abs(gFromCut.x) - gFromCut.z, 0.0), gFromCut.y));
  oMap = vec4(1.0 - distance / waterlines.reach, 0.0, 0.0, 0.0);
}
