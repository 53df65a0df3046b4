// The cover's mask at a fragment of toon/surface.vert.
#pragma option MAPS
#include "toon/cover.glsl"
#include "toon/texture.glsl"

in vec3 vPosition;
in vec4 vNormalAndWeight;
in vec4 vSnowNormalAndDepth;
in vec4 vAlbedoAndGlow;
in vec4 vUvAndNoiseUv;
in vec2 vAmountAndUpness;

uniform sampler2D uGuideMap;

// Noise that is fixed to the object, and fades out before it can shimmer.
vec4 surfaceNoise() {
  vec2 footprint = fwidth(vUvAndNoiseUv.zw);
  return noiseAt(vUvAndNoiseUv.zw) * saturate(1.5 - 2.0 * (footprint.x + footprint.y));
}

// The weight over the threshold.
float coverMargin(vec4 noise) {
  float amount = vAmountAndUpness.x;
  float margin = vNormalAndWeight.w - coverThreshold(amount) + noise.x * wander(amount);
#if MAPS
  if (toon.guideMapGiven) margin = min(margin, texture(uGuideMap, vUvAndNoiseUv.xy).g - 0.2);
#endif
  return margin;
}

// A smoothstep about 0, widened to a pixel where it would be narrower.
float edgeMask(float margin) {
  float halfWidth = toon.maskStep ? 0.0 : edgeHalfWidth();
  if (toon.maskAntialiasing) halfWidth = max(halfWidth, min(0.7 * fwidth(margin), 0.18));
  return ramp(-halfWidth, halfWidth, margin);
}

float coverMask(float margin) {
  // Widening must not bring cover back at amount 0. Only painted cover has a weight above 1.
  float present = saturate(50.0 * (vAmountAndUpness.x + max(vNormalAndWeight.w - 1.001, 0.0)));
  return edgeMask(margin) * present * float(gl_FrontFacing);
}
