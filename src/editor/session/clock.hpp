#pragma once

#include <algorithm>
#include <cmath>

#include "engine/engine.hpp"

namespace thaw::editor {

/// Turns the time between frames into fixed steps.
class Clock {
 public:
  /// A frame runs at most this many steps. After a slow frame the scene falls behind, so that the next is not slow too.
  static constexpr int kMostSteps = 6;

  bool paused = false;
  float speed = 1;

  int stepsFor(double seconds) {
    if (paused) phase_ = 1 + kHeadStart * speed;  // Play goes on from the last step, which a pause shows.
    if (paused || seconds <= 0) return 0;
    phase_ += std::min(seconds / engine::Engine::kStepSeconds, double{kMostSteps}) * speed;
    const int steps = std::min(static_cast<int>(phase_), kMostSteps);
    phase_ -= steps;
    return steps;
  }

  /// What the frame shows: 0 is the step before the last, and 1 is the last.
  [[nodiscard]] float betweenSteps() const { return static_cast<float>(std::min(phase_, 1.0)); }

 private:
  /// A share of a step. With it, a 60 Hz frame that comes a little early still gets its step.
  static constexpr double kHeadStart = 0.25;

  double phase_ = kHeadStart;
};

/// Evens out the measured times between frames. A display shows frames at an even rate, but the loop that makes them
/// wakes a little early or late, and motion that followed its times would shake. No time is lost or gained.
class SteadyTime {
 public:
  double next(double seconds) {
    constexpr double kGain = 0.1;
    /// A debt of more than this share of a frame is a frame that the display has missed, and is paid at once.
    constexpr double kMissed = 0.6;
    usual_ += kGain * (std::clamp(seconds, usual_ / 2, usual_ * 1.5) - usual_);
    owed_ += seconds - usual_;
    const double paid = std::max(std::abs(owed_) > kMissed * usual_ ? owed_ : kGain * owed_, -usual_);
    owed_ -= paid;
    return usual_ + paid;
  }

 private:
  double usual_ = engine::Engine::kStepSeconds;
  double owed_ = 0;
};

}  // namespace thaw::editor
