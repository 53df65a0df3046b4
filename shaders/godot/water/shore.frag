// The distance to the shore, and the depth of the water.
#include "effects/water/shore.glsl"
#include "godot/water/bed.glsl"

uniform float uSide;

in vec2 vUv;
out vec4 oShore;

// A step or a stone under the water is as steep as a shore, so this walks uphill to see whether there is land.
float metresToLand(vec2 uphill, float texel) {
  const int kStrides = 10;
  const float kGrowth = 1.6;
  float walked = 0.0;
  float next = texel;
  for (int i = 0; i < kStrides; ++i) {
    if (depthAt(vUv + uphill * next / uSide) <= 0.0) return walked;
    walked = next;
    next = max(next * kGrowth, next + texel);
  }
  return kFarShore;
}

void main() {
  const float kTrust = 0.5;  // Uphill need not be the shortest way to the land, so only this share of the walk counts.
  vec2 texel = vec2(1.0 / float(textureSize(uUnder, 0).x), 0.0);
  float depth = depthAt(vUv);
  vec2 slope = vec2(depthAt(vUv - texel.xy) - depthAt(vUv + texel.xy), depthAt(vUv - texel.yx) - depthAt(vUv + texel.yx)) / (2.0 * texel.x * uSide);
  float toShore = metresToShore(depth, slope);
  if (depth > 0.0) toShore = max(toShore, kTrust * metresToLand(normalize(slope + vec2(1e-6, 0.0)), texel.x * uSide));
  oShore = vec4(min(toShore, kFarShore), depth, 0.0, 0.0);
}
