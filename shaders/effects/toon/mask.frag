#include "effects/toon/near.glsl"

uniform int uShown;  // A toon::DebugView.
out vec4 oColor;

void main() {
  float mask = coverMask(coverMargin(surfaceNoise()));
  vec3 normal = normalize(mix(vNormalAndWeight.xyz, vSnowNormalAndLumps.xyz, mask) + 1e-6);
  oColor = vec4(uShown == 3 ? normal * 0.5 + 0.5 : vec3(uShown == 2 ? max(vNormalAndWeight.w, 0.0) : mask), 1.0);
  cutHoles(modelTexture(vUvAndNoiseUv.xy));
}
