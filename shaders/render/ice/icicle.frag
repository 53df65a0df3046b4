#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"
#include "effects/water/ice/material/icicle.glsl"
#include "params/ice_block.glsl"

in vec4 vPositionAndAlong;
in vec3 vNormal;
in vec2 vFlutes;
out vec4 oColor;

void main() {
  IciclePoint point = IciclePoint(vPositionAndAlong.xyz, normalize(vNormal + 1e-6), vPositionAndAlong.w, vFlutes);
  vec3 color = shadeIcicle(ice, light, point, normalize(view.eye - point.position), quickSunShadow(point.position, vec3(0.0)), uNoise);
  oColor = vec4(applyHaze(color, point.position - view.eye), 1.0);
  if (dot(view.clipPlane, vec4(point.position, 1.0)) < 0.0) discard;
}
