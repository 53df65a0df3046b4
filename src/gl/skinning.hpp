#pragma once

#include <span>

#include "base/mesh.hpp"
#include "gl/buffer_texture.hpp"

namespace thaw::gl {

/// Joint matrices, as `uJoints` of common/skin.glsl reads them.
class JointTexture {
 public:
  void upload(std::span<const mat4> joints);
  [[nodiscard]] const Texture& texture() const { return texels_.texture(); }

 private:
  BufferTexture texels_{"joints"};
};

/// Each vertex's joints and weights, as two vec4s.
Buffer skinBuffer(const std::vector<SkinWeights>& skin);

}  // namespace thaw::gl
