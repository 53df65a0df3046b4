// The cover's rules, shared by every pass. A point is covered where its weight passes the threshold.
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "params/toon_block.glsl"

// 0 facing away from where the cover comes from, and 1 facing it.
float facingWeight(vec3 normal, vec3 direction) { return dot(normal, direction) * 0.5 + 0.5; }

float edgeHalfWidth() { return 0.1 / toon.snowHardness; }

// From just above any weight at amount 0, down to `line` at amount 1.
float coverThreshold(float amount, float line) { return mix(1.0 + edgeHalfWidth(), line, amount); }

// The tutorial's own threshold passes most weights at amount 0. By -0.1 it has passed every one that is not sheltered.
float coverThreshold(float amount) {
  return toon.thresholdChoice == 1 ? max(toon.snowCoverage - amount, -0.1) : coverThreshold(amount, toon.snowCoverage);
}

// 1, unless the cover is too thin to be lit as a solid.
float hasThickness() { return saturate(toon.snowThickness * 20.0); }

// How far noise can move a weight. It starts from nothing, so that amount 0 is bare.
float wander(float amount) { return 0.17 * toon.snowUnevenness * saturate(amount * 8.0); }

// Weights fill their texture row by row.
ivec2 texelOfWeight(int index) { return ivec2(index & 4095, index >> 12); }
