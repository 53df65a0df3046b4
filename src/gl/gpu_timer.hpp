#pragma once

#include "gl/handle.hpp"

namespace thaw::gl {

/// Times the GPU's work between two points of the command stream.
class GpuTimer {
 public:
  void start();
  void stop();
  /// Waits until the GPU has passed stop().
  [[nodiscard]] double milliseconds() const;

 private:
  Handle start_{Handle::Kind::Query};
  Handle stop_{Handle::Kind::Query};
};

}  // namespace thaw::gl
