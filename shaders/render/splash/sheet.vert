// A sheet of water in the air: see render::Sheets.
#include "common/light.glsl"
#include "common/view.glsl"

layout(location = 0) in vec4 aPositionAndThickness;
layout(location = 1) in vec4 aNormalAndAeration;
layout(location = 2) in vec4 aSourceAndAcross;
layout(location = 3) in vec4 aAlongTearingEdgeAndOpacity;

out vec4 vPositionAndThickness;
out vec4 vNormalAndAeration;
out vec4 vSourceAndAcross;
out vec4 vAlongTearingEdgeAndOpacity;
out vec4 vInscatterAndTransmittance;

void main() {
  // The drawn ground is rougher than the bed that the water slides down, so the sheet's depth is that of a point a little nearer.
  const float kNearerMetres = 0.05;
  const float kNearerShare = 0.004;
  vec3 fromEye = aPositionAndThickness.xyz - view.eye;
  Haze haze = hazeAlong(light, fromEye);
  vPositionAndThickness = aPositionAndThickness;
  vNormalAndAeration = aNormalAndAeration;
  vSourceAndAcross = aSourceAndAcross;
  vAlongTearingEdgeAndOpacity = aAlongTearingEdgeAndOpacity;
  vInscatterAndTransmittance = vec4(haze.inscatter, haze.transmittance);
  gl_Position = view.clipFromWorld * vec4(aPositionAndThickness.xyz, 1.0);
  gl_Position.z *= 1.0 + kNearerShare + kNearerMetres / max(gl_Position.w, 1.0);
}
