// What effects/toon/surface.vert hands to a surface that is near enough to be worked out for each pixel.
#pragma option MAPS
#include "effects/toon/mask.glsl"
#include "effects/toon/texture.glsl"

in vec4 vPositionAndClear;
in vec4 vNormalAndWeight;
in vec4 vSnowNormalAndLumps;
in vec4 vAlbedoAndGlow;
in vec4 vUvAndNoiseUv;
in vec4 vWanderNoiseUpnessPacked;

uniform sampler2D uGuideMap;

// Noise that is fixed to the object. Before it can shimmer, it fades to the value at the vertices.
vec4 surfaceNoise() {
  vec2 footprint = fwidth(vUvAndNoiseUv.zw);
  float share = saturate(1.5 - 2.0 * (footprint.x + footprint.y)) * vMarginPresenceFacingDetail.w;
  vec4 coarse = vec4(vWanderNoiseUpnessPacked.y, 0.0, 0.0, 0.0);
  return mix(coarse, noiseAt(vUvAndNoiseUv.zw), share);
}

// The weight over the threshold.
float coverMargin(vec4 noise) {
  float margin = vMarginPresenceFacingDetail.x + (noise.x - vWanderNoiseUpnessPacked.y) * vWanderNoiseUpnessPacked.x;
  if (MAPS == 1 && toon.guideMapGiven) margin = min(margin, texture(uGuideMap, vUvAndNoiseUv.xy).g - 0.2);
  return margin;
}
