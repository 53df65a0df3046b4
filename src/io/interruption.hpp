#pragma once

namespace thaw::io {

/// While one lives, Ctrl+C and SIGTERM are held back, so that half-written files can be removed first. The signal
/// takes effect when the last one goes, or at once if it comes a second time.
class InterruptionGuard {
 public:
  InterruptionGuard();
  InterruptionGuard(const InterruptionGuard&) = delete;
  InterruptionGuard& operator=(const InterruptionGuard&) = delete;
  ~InterruptionGuard();

  /// Throws std::runtime_error if a signal is being held back. Call it between pieces of work.
  static void check();
};

}  // namespace thaw::io
