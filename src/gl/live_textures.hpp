#pragma once

#include "gl/texture.hpp"

namespace thaw::gl {

/// A texture that some Texture owns at this moment. Do not keep one past a step or a draw.
struct LiveTexture {
  std::uint32_t id;
  std::string label;
  ivec2 size;
  Format format;

  [[nodiscard]] int channels() const;
  /// As Texture::read().
  [[nodiscard]] std::vector<float> read() const;
};

/// Every texture there is, oldest first.
std::vector<LiveTexture> liveTextures();

}  // namespace thaw::gl
