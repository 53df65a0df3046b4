#pragma once

#include <functional>
#include <vector>

#include "gl/device.hpp"

namespace thaw::gl {

/// While it lives, the window may be drawn in the middle of another pass. It then puts back all the state that such a
/// drawing changes: the target, a pass's State, the program and the first two textures.
class Interruption {
 public:
  explicit Interruption(Device& device);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

 private:
  Device& device_;
  Profiler::Mode profiling_;
  std::vector<std::function<void()>> restorers_;
};

}  // namespace thaw::gl
