#include "gl/borrowed_texture.hpp"

#include <glad/gl.h>

namespace thaw::gl {

void uploadToBorrowed(std::uint32_t texture, Rect rect, const void* texels) {
  glTextureSubImage2D(texture, 0, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                      texels);
}

}  // namespace thaw::gl
