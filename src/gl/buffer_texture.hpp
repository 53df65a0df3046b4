#pragma once

#include "gl/buffer.hpp"
#include "gl/texture.hpp"

namespace thaw::gl {

/// A list of vec4s for a `samplerBuffer`. NVIDIA fills one faster than a 2D texture, and llvmpipe reads one faster than
/// a storage block.
class BufferTexture {
 public:
  explicit BufferTexture(const std::string& label) : buffer_(label) {}

  /// Replaces the list with one that is not empty.
  const Texture& upload(const std::vector<vec4>& texels) {
    buffer_.upload(texels);
    if (!texture_) texture_ = {buffer_, Format::Rgba32F};
    return texture_;
  }
  [[nodiscard]] const Texture& texture() const { return texture_; }

 private:
  Buffer buffer_;
  Texture texture_;
};

}  // namespace thaw::gl
