#pragma once

#include <algorithm>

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
    if (paused) return 0;
    owed_ += std::min(seconds / engine::Engine::kStepSeconds, double{kMostSteps}) * speed;
    const int steps = std::min(static_cast<int>(owed_ + kJitter), kMostSteps);
    owed_ -= steps;
    return steps;
  }

 private:
  /// A 60 Hz frame that comes a little early still gets its step.
  static constexpr double kJitter = 0.25;

  double owed_ = 0;
};

}  // namespace thaw::editor
