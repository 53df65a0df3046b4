#include "render/sky/puffs.hpp"

#include <array>

#include "base/noise.hpp"

namespace thaw::render {
namespace {

constexpr int kPuffsSide = 256;
constexpr std::size_t kPuffsTexels = std::size_t{kPuffsSide} * kPuffsSide;

std::size_t puffsTexel(int x, int y) {
  return static_cast<std::size_t>(y & (kPuffsSide - 1)) * kPuffsSide + (x & (kPuffsSide - 1));
}

/// Adds the upper envelope of one dome in each cell of a grid, which is Worley's cellular noise turned over.
void addDomes(std::vector<float>& heights, int cells, float weight) {
  constexpr vec2 kRadiusInCells{0.6F, 1};
  const float cell = kPuffsSide / static_cast<float>(cells);
  std::vector<float> envelope(kPuffsTexels);
  Random random(static_cast<std::uint32_t>(cells));
  for (int index = 0; index < cells * cells; ++index) {
    const vec2 centre = (vec2(index % cells, index / cells) + vec2{random.between(0, 1), random.between(0, 1)}) * cell;
    const float size = random.between(kRadiusInCells.x, kRadiusInCells.y);
    const ivec2 first(glm::ceil(centre - size * cell));
    const ivec2 last(glm::floor(centre + size * cell));
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const float across = (static_cast<float>(x) - centre.x) / cell;
        const float up = (static_cast<float>(y) - centre.y) / cell;
        float& height = envelope[puffsTexel(x, y)];
        height = std::max(height, size - (across * across + up * up) / size);
      }
    }
  }
  for (std::size_t i = 0; i < kPuffsTexels; ++i) heights[i] += weight * envelope[i];
}

/// Random values, each smeared along its row and a little into the next.
std::vector<float> fibres() {
  constexpr float kKeptAlong = 0.93F;
  constexpr float kKeptAcross = 0.6F;
  std::vector<float> values(kPuffsTexels);
  for (std::uint32_t i = 0; i < kPuffsTexels; ++i) values[i] = hashUnit(i) - 0.5F;
  const auto smear = [&](float kept, const auto& texelOf) {
    for (int line = 0; line < kPuffsSide; ++line) {
      // The first part of a lap only gathers, so that the texture tiles.
      float carried = 0;
      for (int i = -kPuffsSide / 4; i < kPuffsSide; ++i) {
        float& value = values[texelOf(line, i)];
        carried = kept * carried + (1 - kept) * value;
        if (i >= 0) value = carried;
      }
    }
  };
  smear(kKeptAlong, [](int line, int i) { return puffsTexel(i, line); });
  smear(kKeptAcross, [](int line, int i) { return puffsTexel(i, line); });
  smear(kKeptAcross, [](int line, int i) { return puffsTexel(line, i); });
  return values;
}

Image makePuffs() {
  // These bring each channel into the range of a byte.
  constexpr float kMeanHeight = 0.56F;
  constexpr float kGradientGain = 6;
  constexpr float kFibreGain = 6;
  std::vector<float> heights(kPuffsTexels);
  addDomes(heights, 9, 0.55F);
  addDomes(heights, 21, 0.3F);
  addDomes(heights, 47, 0.15F);
  const std::vector<float> wisps = fibres();
  Image image{ivec2(kPuffsSide), 4};
  image.values.reserve(4 * kPuffsTexels);
  const auto add = [&](float value) {
    image.values.push_back(static_cast<std::uint8_t>(std::clamp(value * 255 + 128, 0.0F, 255.0F)));
  };
  for (int y = 0; y < kPuffsSide; ++y) {
    for (int x = 0; x < kPuffsSide; ++x) {
      add(heights[puffsTexel(x, y)] - kMeanHeight);
      add(kGradientGain / 2 * (heights[puffsTexel(x + 1, y)] - heights[puffsTexel(x - 1, y)]));
      add(kGradientGain / 2 * (heights[puffsTexel(x, y + 1)] - heights[puffsTexel(x, y - 1)]));
      add(kFibreGain * wisps[puffsTexel(x, y)]);
    }
  }
  return image;
}

}  // namespace

const Image& puffsImage() {
  static const Image kImage = makePuffs();
  return kImage;
}

}  // namespace thaw::render
