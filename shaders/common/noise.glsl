// Noise and hashing, as pure functions. `noise` is the texture that gl::Device::noise() gives.
#include "common/constants.glsl"

// Smooth noise with one feature a unit, repeating after kNoisePeriod. It has no mipmaps: fade it out with distance.
// x is its value, about -1 to 1; yz is the gradient of x; w is a second, unrelated noise.
vec4 noiseAt(sampler2D noise, vec2 p) { return (textureLod(noise, p / kNoisePeriod, 0.0) * 2.0 - 1.0) * vec4(1.0, 3.0, 3.0, 1.0); }

// Three numbers from 0 to 1: the pcg3d hash of Jarzynski and Olano, 2020.
vec3 hash3(ivec3 seed) {
  uvec3 v = uvec3(seed) * 1664525u + 1013904223u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  v ^= v >> 16u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  return vec3(ivec3(v >> 8u)) / 16777216.0;
}
