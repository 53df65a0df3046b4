#pragma once

#include <vector>

#include "base/math.hpp"
#include "io/file.hpp"

namespace thaw::io {

inline constexpr int kMaxImageSide = 16384;

/// Rows from the top down, `channels` values a pixel.
template <class T>
struct Pixels {
  ivec2 size{0};
  int channels = 4;
  std::vector<T> values;

  [[nodiscard]] T at(int x, int y, int channel = 0) const {
    return values[(static_cast<std::size_t>(y) * size.x + x) * channels + channel];
  }
  /// OpenGL's rows run from the bottom up.
  void flipRows() {
    const std::size_t row = static_cast<std::size_t>(size.x) * channels;
    for (int y = 0; y < size.y / 2; ++y) {
      for (std::size_t i = 0; i < row; ++i) std::swap(values[y * row + i], values[(size.y - 1 - y) * row + i]);
    }
  }
};
using Image = Pixels<std::uint8_t>;
using FloatImage = Pixels<float>;

/// The lowest and highest finite value of the image's channels from `first` to `last`. They are never the same.
vec2 rangeOf(const FloatImage& image, int first, int last);

/// Any image that stb_image reads, as 8-bit RGBA. Throws BadInput.
Image readImage(const Path& path);
Image decodeImage(std::string_view bytes);

/// Writes the colour of an RGBA image as an 8-bit PNG.
void writePng(const Path& path, const Image& image);
/// Writes up to three channels as a 16-bit PNG, with `range` mapped to 0 and 65535.
void writePng16(const Path& path, const FloatImage& image, vec2 range);
/// Writes 32-bit floats. One channel goes in R.
void writeExr(const Path& path, const FloatImage& image);

/// By its extension, one that readImage() takes.
bool isImageFile(const Path& file);

/// True for .exr and false for .png. Otherwise it throws BadInput, saying what is `expected`.
bool isExr(const Path& file, std::string_view expected = ".png or .exr");

}  // namespace thaw::io
