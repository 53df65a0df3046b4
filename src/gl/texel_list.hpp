#pragma once

#include <bit>

#include "gl/texture.hpp"

namespace thaw::gl {

/// Grows an Rgba32F texture until it holds a list of `count` texels, in rows of `width`, and returns the rows that
/// those take. Its height is a power of two, so that llvmpipe compiles for one shape of texture.
inline int reserveList(Texture& texture, const char* label, int width, int count) {
  const int rows = count / width + 1;
  if (rows > texture.size().y)
    fit(texture, label, {width, std::bit_ceil(static_cast<unsigned>(rows))}, Format::Rgba32F);
  return rows;
}

}  // namespace thaw::gl
