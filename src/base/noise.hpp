#pragma once

#include "base/math.hpp"

/// Seeded randomness that is the same on every platform.
namespace thaw {

/// Wellons's "lowbias32" integer hash.
inline std::uint32_t hashBits(std::uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

/// 0 to 1.
inline float hashUnit(std::uint32_t x) { return static_cast<float>(hashBits(x) >> 8U) / 16777216.0F; }

class Random {
 public:
  explicit Random(std::uint32_t seed) : state_(hashBits(seed + 1)) {}
  float between(float low, float high) { return low + (high - low) * hashUnit(state_++); }
  /// From -limit to limit.
  float around(float limit) { return between(-limit, limit); }

 private:
  std::uint32_t state_;
};

/// Gradient noise, about -1 to 1, with one feature a unit. It repeats every `period` units, a power of two.
float noise(vec2 p, std::uint32_t seed = 0, std::uint32_t period = 1U << 16U);

/// Octaves of noise, each twice as fine and half as strong.
float fractalNoise(vec2 p, int octaves, std::uint32_t seed = 0);

}  // namespace thaw
