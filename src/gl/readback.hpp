#pragma once

#include <memory>

#include "gl/buffer.hpp"

namespace thaw::gl {

/// A copy of a buffer on its way to the CPU. Reading the buffer itself would wait for all the GPU's queued work.
class Readback {
 public:
  /// Queues a copy of what `source` holds.
  void request(const Buffer& source);
  /// Waits for the last request, and for nothing that was queued after it.
  void read(void* data, std::size_t bytes) const;

 private:
  Handle buffer_;
  const void* mapped_ = nullptr;
  std::shared_ptr<void> fence_;
};

}  // namespace thaw::gl
