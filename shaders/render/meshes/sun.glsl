#include "common/light.glsl"
#include "common/shadow.glsl"

// 1 in the sun and 0 in a cast shadow, with the crisp edge that suits bands.
float sunAt(vec3 position, vec3 normal) {
  const float kNormalBiasTexels = 2.5;
  return smoothstep(0.2, 0.8, quickSunShadow(position, normal * kNormalBiasTexels + light.sunDirection));
}
