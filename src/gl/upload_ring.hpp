#pragma once

#include <array>
#include <cstddef>

#include "gl/buffer.hpp"

namespace thaw::gl {

/// A buffer that stays mapped, so that any thread can write what a pass will read, and the driver copies nothing. It is
/// handed out in pieces, round and round.
class UploadRing {
 public:
  struct Piece {
    std::byte* bytes;    ///< Only for writing.
    std::size_t offset;  ///< In buffer().
  };

  /// It takes twice `mostBytes`, when it is first used.
  UploadRing(const std::string& label, std::size_t mostBytes) : buffer_(label), mostBytes_(mostBytes) {}
  UploadRing(const UploadRing&) = delete;
  UploadRing& operator=(const UploadRing&) = delete;
  ~UploadRing();

  /// A piece of up to `mostBytes`. Whatever reads it must be issued before the next is taken.
  Piece take(std::size_t bytes);
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }

 private:
  Buffer buffer_;
  std::size_t mostBytes_;
  std::byte* mapped_ = nullptr;
  std::size_t half_ = 0;
  std::size_t used_ = 0;           ///< Of that half.
  std::array<void*, 2> fences_{};  ///< Each is passed once the GPU has read its half.
};

}  // namespace thaw::gl
