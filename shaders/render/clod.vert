// A clod of snow, as a quad that faces the camera.
#include "common/light.glsl"
#include "common/quad.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"

layout(location = 0) in vec4 aPositionAndRadius;
layout(location = 1) in vec4 aTurnAndShape;

out vec2 vCorner;
flat out vec2 vTurnAndShape;
flat out mat3 vAxes;  // Right, up, and towards the eye.
flat out vec3 vSunlight;
flat out vec3 vLamplight;

void main() {
  vec3 centre = aPositionAndRadius.xyz;
  vCorner = quadCorner() * 2.0 - 1.0;
  vTurnAndShape = aTurnAndShape.xy;
  vAxes = mat3(normalize(view.across), normalize(view.up), -view.forward);
  vSunlight = light.sunColor * sunShadow(centre, vec3(0.0, 1.0, 0.0));
  vLamplight = lampLight(centre, vec3(0.0, 1.0, 0.0));
  gl_Position = view.clipFromWorld * vec4(centre + vAxes * vec3(vCorner, 0.5) * aPositionAndRadius.w, 1.0);
}
