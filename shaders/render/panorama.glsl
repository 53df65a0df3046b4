// The sky from an equirectangular image, whose top row is at v = 0.
#include "common/math.glsl"

// With no `turn`, which is in radians, the image's middle lies towards -Z. `pixel` is the angle that a pixel covers.
vec3 panoramaColor(sampler2D panorama, vec3 direction, float turn, float pixel) {
  vec2 uv = vec2((turn - atan(direction.x, direction.z + 1e-9)) / (2.0 * kPi), atan(length(direction.xz), direction.y) / kPi);
  float texel = 2.0 * kPi / float(textureSize(panorama, 0).x);
  return textureLod(panorama, uv, log2(pixel / texel)).rgb;
}
