#include "gl/noise_texture.hpp"

#include <array>

#include "base/noise.hpp"

namespace thaw::gl {
namespace {

constexpr int kNoiseSide = 256;

/// Noise and its gradient, as a sum of sine waves that run in every direction and tile the texture. Lattice noise would
/// show its grid, as a woven pattern, when it is lit as a bump map.
std::vector<vec3> sumOfWaves(std::uint32_t seed) {
  constexpr int kWaves = 120;
  constexpr float kDeviation = 0.35F;
  std::array<vec2, kNoiseSide> circle{};
  for (int i = 0; i < kNoiseSide; ++i)
    circle[i] = headingVector(2 * kPi * static_cast<float>(i) / kNoiseSide) * kDeviation * std::sqrt(2.0F / kWaves);
  std::vector<vec3> sum(std::size_t{kNoiseSide} * kNoiseSide, vec3(0));
  Random random(seed);
  for (int wave = 0; wave < kWaves; ++wave) {
    const float cycles = kNoisePeriod * (0.55F + random.around(0.22F) + random.around(0.22F));
    const ivec2 count(glm::round(headingVector(2.39996F * static_cast<float>(wave)) * cycles));
    const vec2 steepness = vec2(count) * (2 * kPi / kNoisePeriod);
    const auto phase = static_cast<int>(random.between(0, kNoiseSide));
    for (int y = 0; y < kNoiseSide; ++y) {
      for (int x = 0; x < kNoiseSide; ++x) {
        const vec2 turn = circle[(phase + count.x * x + count.y * y) & (kNoiseSide - 1)];
        sum[y * kNoiseSide + x] += vec3(turn.x, turn.y * steepness);
      }
    }
  }
  return sum;
}

}  // namespace

const Image& noiseImage() {
  static const Image kImage = [] {
    const std::vector<vec3> first = sumOfWaves(1);
    const std::vector<vec3> second = sumOfWaves(2);
    std::vector<std::uint8_t> texels;
    for (std::size_t i = 0; i < first.size(); ++i) {
      for (const float value : {first[i].x, first[i].y / 3, first[i].z / 3, second[i].x})
        texels.push_back(static_cast<std::uint8_t>(glm::clamp(value * 127.5F + 128, 0.0F, 255.0F)));
    }
    return Image{ivec2(kNoiseSide), 4, texels};
  }();
  return kImage;
}

Texture makeNoiseTexture() {
  Texture texture("noise", ivec2(kNoiseSide), Format::Rgba8, Filter::Linear, Wrap::Repeat);
  texture.upload(noiseImage().values.data());
  return texture;
}

}  // namespace thaw::gl
