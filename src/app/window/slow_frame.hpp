#pragma once

#include <chrono>

#include "app/window/platform.hpp"
#include "base/waiting.hpp"
#include "editor/panels/workbench.hpp"

namespace thaw::app {

/// Keeps the window alive during a frame that builds a scene or compiles shaders. Both need the window's own context,
/// so they cannot move to another thread. Instead they call keepResponsive(), and for as long as this object lives that
/// answers the system and repaints the window with the progress.
class SlowFrame {
 public:
  /// Thrown out of the work when the user closes the window. It is no std::exception, so that it is not taken for a
  /// fault.
  struct Closed {};

  SlowFrame(Platform& platform, editor::Workbench& workbench, gl::Device& device);

  /// From now on, closing the window abandons the work. Before, the request waits, so that no edit is left half done.
  void allowClosing() { mayAbandon_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  void respond();

  Platform& platform_;
  editor::Workbench& workbench_;
  gl::Device& device_;
  std::size_t programsAtStart_;
  Clock::time_point due_;
  bool mayAbandon_ = false;
  Responder responder_{[this] { respond(); }};
};

}  // namespace thaw::app
