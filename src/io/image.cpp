#include "io/image.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::io {

vec2 rangeOf(const FloatImage& image, int first, int last) {
  vec2 range{INFINITY, -INFINITY};
  for (std::size_t pixel = 0; pixel < image.values.size(); pixel += image.channels) {
    for (int channel = first; channel <= std::min(last, image.channels - 1); ++channel) {
      const float value = image.values[pixel + channel];
      if (std::isfinite(value)) range = {std::min(range.x, value), std::max(range.y, value)};
    }
  }
  if (range.x > range.y) return {0, 1};
  return range.x < range.y ? range : vec2(range.x, range.x + 1);
}

std::array<std::uint8_t, 4> encodeSrgb(vec4 linear) {
  const vec3 c = glm::clamp(vec3(linear), 0.0F, 1.0F);
  const vec3 srgb =
      glm::mix(1.055F * glm::pow(c, vec3(1 / 2.4F)) - 0.055F, c * 12.92F, glm::lessThan(c, vec3(0.0031F)));
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * 255.99F : 0);
  };
  return {byte(srgb.r), byte(srgb.g), byte(srgb.b), byte(linear.a)};
}

bool isImageFile(const Path& file) {
  constexpr std::array<std::string_view, 14> kKinds{".png", ".jpg", ".jpeg", ".bmp", ".tga",  ".gif", ".psd",
                                                    ".ppm", ".pgm", ".webp", ".tif", ".tiff", ".exr", ".hdr"};
  return std::ranges::count(kKinds, extensionOf(file)) > 0;
}

bool isExr(const Path& file, std::string_view expected) {
  const std::string extension = extensionOf(file);
  if (extension != ".png" && extension != ".exr")
    throw BadInput(trFormat("{}: expected {}", textFromPath(file), tr(expected)));
  return extension == ".exr";
}

}  // namespace thaw::io
