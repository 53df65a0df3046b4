#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"
#include "params/water_block.glsl"
#include "effects/water/material/sheet.glsl"

in vec4 vPositionAndThickness;
in vec4 vNormalAndAeration;
in vec4 vSourceAndAcross;
in vec4 vAlongTearingEdgeAndOpacity;
in vec4 vInscatterAndTransmittance;
out vec4 oColor;

void main() {
  const float kSunwardMetres = 0.1;  // The face behind a sheet should not shade it.
  vec3 position = vPositionAndThickness.xyz;
  vec4 state = vAlongTearingEdgeAndOpacity;
  WaterSheet sheet = WaterSheet(position, vPositionAndThickness.w, normalize(vNormalAndAeration.xyz + 1e-6), vNormalAndAeration.w, vSourceAndAcross.xy,
                                vSourceAndAcross.zw, state.x, state.y, state.z, state.w);
  float pixelMetres = length(fwidth(sheet.source)) / view.upsampling;
  float sun = quickSunShadow(position + light.sunDirection * kSunwardMetres, vec3(0.0));
  vec4 color = shadeWaterSheet(water, light, sheet, normalize(view.eye - position), sun, pixelMetres, uNoise);
  color.rgb = color.rgb * vInscatterAndTransmittance.w + vInscatterAndTransmittance.rgb * color.a;
  oColor = color * step(0.0, dot(view.clipPlane, vec4(position, 1.0)));
}
