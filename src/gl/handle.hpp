#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace thaw::gl {

/// Owns one OpenGL object, and counts its storage towards allocatedBytes().
class Handle {
 public:
  enum class Kind : std::uint8_t { Texture, Buffer, VertexArray, Framebuffer, Program, Query };

  Handle() = default;
  explicit Handle(Kind kind);
  Handle(Kind kind, std::uint32_t id) : kind_(kind), id_(id) {}
  Handle(Handle&& other) noexcept { swap(other); }
  Handle& operator=(Handle&& other) noexcept {
    Handle(std::move(other)).swap(*this);
    return *this;
  }
  ~Handle();

  [[nodiscard]] std::uint32_t id() const { return id_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  void setBytes(std::size_t bytes);

 private:
  void swap(Handle& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    std::swap(bytes_, other.bytes_);
  }

  Kind kind_{};
  std::uint32_t id_ = 0;
  std::size_t bytes_ = 0;
};

/// The storage of every live texture and buffer.
std::size_t allocatedBytes();

}  // namespace thaw::gl
