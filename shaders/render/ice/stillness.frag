// What ice multiplies the water's openness by. Waves cannot go under it, and so reflect from its edge as from a shore.
#include "render/ice/map.glsl"
#include "render/water/area.glsl"
#include "render/water/body.glsl"

in vec2 vUv;
out vec4 oOpenness;

void main() {
  const float kStillsFrom = 0.0003;  // Metres. Loose crystals only damp the waves.
  const float kStillsAt = 0.0016;
  vec2 point = areaPoint(vUv);
  IcePoint ice = iceAt(point, body.open > 0.0 || insideOutline(point));
  oOpenness = vec4(vec3(ice.toBreak < 0.0 ? 1.0 : 1.0 - square(ramp(kStillsFrom, kStillsAt, ice.thickness))), 1.0);
}
