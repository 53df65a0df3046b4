#include "gl/readback.hpp"

#include <glad/gl.h>

#include <cstring>
#include <stdexcept>

#include "base/language.hpp"
#include "gl/barriers.hpp"

namespace thaw::gl {

void Readback::request(const Buffer& source) {
  const auto bytes = static_cast<GLsizeiptr>(source.bytes());
  if (source.bytes() > buffer_.bytes()) {
    constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    buffer_ = Handle(Handle::Kind::Buffer);
    glNamedBufferStorage(buffer_.id(), 2 * bytes, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
    mapped_ = glMapNamedBufferRange(buffer_.id(), 0, 2 * bytes, kAccess);
    if (mapped_ == nullptr) throw std::runtime_error(tr("the GPU has no room for a readback"));
    buffer_.setBytes(2 * source.bytes());
  }
  awaitStores({Handle::Kind::Buffer, source.id()}, GL_BUFFER_UPDATE_BARRIER_BIT);
  glCopyNamedBufferSubData(source.id(), buffer_.id(), 0, 0, bytes);
  fence_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), [](GLsync fence) { glDeleteSync(fence); });
}

void Readback::read(void* data, std::size_t bytes) const {
  constexpr GLuint64 kSecond = 1'000'000'000;
  while (glClientWaitSync(static_cast<GLsync>(fence_.get()), GL_SYNC_FLUSH_COMMANDS_BIT, kSecond) ==
         GL_TIMEOUT_EXPIRED) {
  }
  std::memcpy(data, mapped_, bytes);
}

}  // namespace thaw::gl
