#include "gl/handle.hpp"

#include <glad/gl.h>

#include "gl/barriers.hpp"

namespace thaw::gl {
namespace {
std::size_t totalBytes = 0;
}

Handle::Handle(Kind kind) : kind_(kind) {
  switch (kind) {
    case Kind::Texture: glCreateTextures(GL_TEXTURE_2D, 1, &id_); break;
    case Kind::Buffer: glCreateBuffers(1, &id_); break;
    case Kind::VertexArray: glCreateVertexArrays(1, &id_); break;
    case Kind::Framebuffer: glCreateFramebuffers(1, &id_); break;
    case Kind::Program: id_ = glCreateProgram(); break;
    case Kind::Query: glCreateQueries(GL_TIMESTAMP, 1, &id_); break;
  }
}

Handle::~Handle() {
  if (id_ == 0) return;
  setBytes(0);
  forgetStores({kind_, id_});
  switch (kind_) {
    case Kind::Texture: glDeleteTextures(1, &id_); break;
    case Kind::Buffer: glDeleteBuffers(1, &id_); break;
    case Kind::VertexArray: glDeleteVertexArrays(1, &id_); break;
    case Kind::Framebuffer: glDeleteFramebuffers(1, &id_); break;
    case Kind::Program: glDeleteProgram(id_); break;
    case Kind::Query: glDeleteQueries(1, &id_); break;
  }
}

void Handle::setBytes(std::size_t bytes) { totalBytes += bytes - std::exchange(bytes_, bytes); }

std::size_t allocatedBytes() { return totalBytes; }

}  // namespace thaw::gl
