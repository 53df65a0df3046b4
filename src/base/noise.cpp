#include "base/noise.hpp"

namespace thaw {

float noise(vec2 p, std::uint32_t seed, std::uint32_t period) {
  const float cellX = std::floor(p.x);
  const float cellY = std::floor(p.y);
  const float x = p.x - cellX;
  const float y = p.y - cellY;
  const auto corner = [&](int dx, int dy) {
    const auto column = static_cast<std::uint32_t>(static_cast<int>(cellX) + dx) & (period - 1);
    const auto row = static_cast<std::uint32_t>(static_cast<int>(cellY) + dy) & (period - 1);
    const std::uint32_t bits = hashBits(column + (row << 16U) + seed * 0x9e3779b9U);
    const float gradientX = static_cast<float>(bits & 0xffffU) / 32768.0F - 1;
    const float gradientY = static_cast<float>(bits >> 16U) / 32768.0F - 1;
    return gradientX * (x - static_cast<float>(dx)) + gradientY * (y - static_cast<float>(dy));
  };
  const auto fade = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
  const float across = fade(x);
  return 1.7F *
         glm::mix(glm::mix(corner(0, 0), corner(1, 0), across), glm::mix(corner(0, 1), corner(1, 1), across), fade(y));
}

float fractalNoise(vec2 p, int octaves, std::uint32_t seed) {
  float sum = 0;
  float weight = 0.65F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * noise(p, seed++);
    p = vec2(1.6F * p.x + 1.2F * p.y, 1.6F * p.y - 1.2F * p.x);
    weight *= 0.5F;
  }
  return sum;
}

}  // namespace thaw
