// Step 1 of the toon material: where the cover lies. Each point of a surface has a weight, and is covered where that
// passes a threshold, which falls as the amount grows. This is the tutorial's CalculateSnowMask.
#include "common/math.glsl"
#include "params/toon.glsl"

// How a point stands to the cover's edge.
struct CoverEdge {
  float margin;    // The weight minus the threshold. The point is covered where this is positive.
  float presence;  // 0 on an object with no cover at all. It rises quickly with the amount, and is clamped where used.
};

// Cover is fully present from an amount of 1 / kPresenceRate.
const float kPresenceRate = 50.0;

// The weight of a point that no cover reaches. It is below every threshold.
const float kBareWeight = -0.3;

// 0 facing away from where the cover comes from, and 1 facing it.
float facingWeight(vec3 normal, vec3 direction) { return dot(normal, direction) * 0.5 + 0.5; }

float edgeHalfWidth(float hardness) { return 0.1 / hardness; }

// From just above any weight at amount 0, down to `snowLine` at amount 1.
float correctedThreshold(float amount, float snowLine, float hardness) { return mix(1.0 + edgeHalfWidth(hardness), snowLine, amount); }

float coverThreshold(ToonParams toon, float amount) {
  // The tutorial's own threshold has covered every open point by here. Any lower, it would cover sheltered ones too.
  const float kLowestThreshold = -0.1;
  if (toon.thresholdChoice == kToonThresholdTutorial) return max(toon.snowCoverage - amount, kLowestThreshold);
  return correctedThreshold(amount, toon.snowCoverage, toon.snowHardness);
}

// How far noise can move a weight. It starts from nothing, so that amount 0 is bare.
float edgeWander(float unevenness, float amount) {
  const float kMostWander = 0.17;
  const float kFullFromAmount = 0.125;
  return kMostWander * unevenness * saturate(amount / kFullFromAmount);
}

// The most margin that a guide map allows: white allows any, and black keeps the cover off.
float guidedMargin(vec4 guideTexel) {
  const float kMidGrey = 0.2;  // As linear light.
  return guideTexel.g - kMidGrey;
}

// A smoothstep about a margin of 0. `marginChange` is the margin's change across a pixel: widening the step by it
// keeps the edge from aliasing.
float edgeMask(ToonParams toon, float margin, float marginChange) {
  const float kHalfWidthInPixels = 0.7;
  const float kWidestBlur = 0.18;  // Any wider, a small and distant object would turn grey.
  float halfWidth = toon.maskStep ? 1e-7 : edgeHalfWidth(toon.snowHardness);
  if (toon.maskAntialiasing) halfWidth = max(halfWidth, min(kHalfWidthInPixels * marginChange, kWidestBlur));
  float t = saturate(0.5 + 0.5 * margin / halfWidth);
  return t * t * (3.0 - 2.0 * t);
}

// 0 on the bare surface and 1 on the cover.
float coverMask(ToonParams toon, CoverEdge edge, float marginChange) {
  return edgeMask(toon, edge.margin, marginChange) * saturate(edge.presence);
}

// 1, unless the cover is too thin to be lit as a solid.
float solidity(float thickness) {
  const float kSolidFromMetres = 0.05;
  return saturate(thickness / kSolidFromMetres);
}
