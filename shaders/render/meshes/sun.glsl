#include "common/light.glsl"
#include "common/shadow.glsl"
#include "effects/toon/material/bands.glsl"

// 1 in the sun and 0 in a cast shadow, with the crisp edge that suits bands.
float sunAt(vec3 position, vec3 normal) {
  const float kNormalBiasTexels = 2.5;
  return crispShadow(quickSunShadow(position, normal * kNormalBiasTexels + light.sunDirection));
}
