#include "io/radiance.hpp"

#include "base/error.hpp"
#include "io/image/decoders.hpp"

namespace thaw::io {
namespace {

FloatImage linearFromImage(const Image& image) {
  std::array<float, 256> linear{};
  for (std::size_t i = 0; i < linear.size(); ++i) linear[i] = linearFromSrgb(vec3(static_cast<float>(i) / 255)).x;
  FloatImage result{image.size, 4, std::vector<float>(image.values.size())};
  std::ranges::transform(image.values, result.values.begin(), [&](std::uint8_t value) { return linear[value]; });
  return result;
}

}  // namespace

FloatImage shrunk(const FloatImage& image, ivec2 size) {
  FloatImage result{size, image.channels};
  result.values.reserve(static_cast<std::size_t>(size.x) * size.y * image.channels);
  for (int row = 0; row < size.y; ++row) {
    for (int column = 0; column < size.x; ++column) {
      const ivec2 first = ivec2(column, row) * image.size / size;
      const ivec2 end = glm::max(ivec2(column + 1, row + 1) * image.size / size, first + 1);
      vec4 sum(0);
      for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
          for (int channel = 0; channel < image.channels; ++channel) sum[channel] += image.at(x, y, channel);
        }
      }
      sum /= static_cast<float>((end.x - first.x) * (end.y - first.y));
      result.values.insert(result.values.end(), &sum.x, &sum.x + image.channels);
    }
  }
  return result;
}

FloatImage readRadiance(const Path& path, int widest) {
  // A sun that overflowed a half float is infinite in the file. This is brighter than any real one.
  constexpr float kBrightest = 1e6F;
  constexpr float kLargestHalf = 65504;
  const std::string bytes = readFile(path, image::kLimitMib);
  FloatImage light = within(textFromPath(path), [&] {
    std::optional<FloatImage> floats = image::decodeHighRange(bytes);
    return floats ? std::move(*floats) : linearFromImage(decodeImage(bytes));
  });
  for (std::size_t i = 0; i < light.values.size(); ++i) {
    float& value = light.values[i];
    value = i % 4 == 3 ? 1 : !(value > 0) ? 0 : std::isinf(value) ? kLargestHalf : std::min(value, kBrightest);
  }
  const int factor = (light.size.x + widest - 1) / widest;
  if (factor > 1) return shrunk(light, glm::max(light.size / factor, 1));
  return light;
}

}  // namespace thaw::io
