#include "gl/upload_ring.hpp"

#include <glad/gl.h>

#include <new>
#include <utility>

namespace thaw::gl {

UploadRing::~UploadRing() {
  for (void* fence : fences_) {
    if (fence != nullptr) glDeleteSync(static_cast<GLsync>(fence));
  }
}

UploadRing::Piece UploadRing::take(std::size_t bytes) {
  if (mapped_ == nullptr) {
    constexpr GLbitfield kAccess = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    buffer_.upload(nullptr, 2 * mostBytes_);  // This counts its bytes.
    const auto size = static_cast<GLsizeiptr>(buffer_.bytes());
    glNamedBufferStorage(buffer_.id(), size, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
    mapped_ = static_cast<std::byte*>(glMapNamedBufferRange(buffer_.id(), 0, size, kAccess));
    if (mapped_ == nullptr) throw std::bad_alloc();
  }
  if (used_ + bytes > mostBytes_) {
    fences_[half_] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    half_ = 1 - half_;
    used_ = 0;
    if (auto* fence = static_cast<GLsync>(std::exchange(fences_[half_], nullptr))) {
      constexpr GLuint64 kNanoseconds = 1'000'000'000;
      while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, kNanoseconds) == GL_TIMEOUT_EXPIRED) continue;
      glDeleteSync(fence);
    }
  }
  const std::size_t offset = half_ * mostBytes_ + std::exchange(used_, used_ + bytes);
  return {mapped_ + offset, offset};
}

}  // namespace thaw::gl
