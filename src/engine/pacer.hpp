#pragma once

#include <chrono>

#include "engine/auto_quality.hpp"
#include "engine/engine.hpp"

namespace thaw::engine {

/// The quality at which a window simulates under `auto`. It cannot follow the frame rate: changing it flattens the
/// waves.
inline render::Quality simulatedQuality(const gl::Device& device) {
  return device.isSoftware() ? render::Quality::Low : render::Quality::High;
}

/// Runs quality `auto` for a window: it measures each frame for an AutoQuality, and gives the engine what that chooses.
/// The four calls below come in this order in each frame. Swapping buffers comes after them, so a wait for the display
/// never counts as load.
class Pacer {
 public:
  /// `refreshRate` is the display's, or 0 if that is unknown.
  Pacer(gl::Device& device, int refreshRate);

  /// Waits for the GPU to finish the last picture. Otherwise the driver would make some later call wait for it, and the
  /// wait would pass for the CPU's work.
  void startFrame();
  /// Call it after the steps, with the picture's `size`, and say whether the view has `changed` in the `seconds` since
  /// the last frame. Returns true if the detail has changed.
  bool chooseDetail(Engine& engine, ivec2 size, bool changed, double seconds);
  /// Call it if a live picture was drawn. Only such frames are measured.
  void endPicture();
  /// Call it once the window's buffer is drawn.
  void endFrame();

  /// While it is set, pictures have full resolution, at the quality that was last chosen, and are not measured.
  bool keepsResolution = false;

  /// Whether quality is `auto`.
  [[nodiscard]] bool active() const { return active_; }
  [[nodiscard]] render::Detail detail() const { return chosen_; }
  [[nodiscard]] const AutoQuality& choice() const { return choice_; }

 private:
  using Time = std::chrono::steady_clock::time_point;

  [[nodiscard]] double secondsSoFar() const;
  [[nodiscard]] int defaultRate() const;

  gl::Device& device_;
  int refreshRate_;
  AutoQuality choice_;
  render::Detail chosen_;
  bool active_ = true;
  gl::GpuTimer timer_;
  bool timing_ = false;    ///< This frame was started while it was active.
  bool measured_ = false;  ///< It has drawn a picture too.
  Time start_;
  std::size_t programsAtStart_ = 0;
  FrameCost cost_;
};

}  // namespace thaw::engine
