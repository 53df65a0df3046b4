#pragma once

#include <utility>
#include <vector>

#include "base/math.hpp"

namespace thaw {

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

}  // namespace thaw
