// Where the snow has melted, as pure functions. The mesh and the shading both follow this.
#include "common/math.glsl"

struct Melting {
  float thaw;      // weather.thaw.
  float snowLine;  // Above this height, snow outlasts a thaw.
};

// The snow melts in patches, which follow noise of this frequency and weight.
const float kPatchFrequency = 0.21;
const float kPatchWeight = 0.62;

// Above 0 where snow is left, given that noise. It lasts on the heights.
float snowLeft(Melting melting, float noise, float height) {
  const float kMeltAtFullThaw = 1.45;
  const float kMetresToLast = 120.0;
  return 1.0 + kPatchWeight * noise - kMeltAtFullThaw * melting.thaw + max(height - melting.snowLine, 0.0) / kMetresToLast;
}

// The share of its depth that the snow has there. All of it settles a little as it thaws.
float depthLeft(Melting melting, float left) {
  return mix(1.0, smoothstep(-0.1, 0.5, left), saturate(3.0 * melting.thaw)) * (1.0 - 0.3 * melting.thaw);
}

// The share of their slopes that marks keep, as their walls slump.
float unslumpedShare(Melting melting) {
  const float kSlumpAtFullThaw = 0.55;
  return 1.0 - kSlumpAtFullThaw * melting.thaw;
}
