// Nearness to a cut. Max blending keeps the nearest.
#include "effects/water/waterlines.glsl"

in vec3 gPlace;
out vec4 oMap;

void main() {
  float distance = length(vec2(max(abs(gPlace.x) - gPlace.z, 0.0), gPlace.y));
  oMap = vec4(1.0 - distance / waterlines.reach, 0.0, 0.0, 0.0);
}
