#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "render/quality.hpp"

namespace thaw::engine {

/// What one frame took, without any wait for the display.
struct FrameCost {
  double seconds = 0;
  double fixedSeconds = 0;  ///< The part that less detail would not shorten: the steps and the panels.
};

/// Chooses the detail that holds a frame rate (dynamic resolution), from a ladder of qualities and resolutions. It
/// steps down quickly and up slowly, and waits longer after each step up that did not hold. It measures nothing itself.
class AutoQuality {
 public:
  /// It starts at the best rung that is no better than `first`.
  explicit AutoQuality(render::Detail first = {});

  /// How long a frame may take.
  void setTarget(double seconds);
  /// Takes in a frame that was drawn with detail().
  void noteFrame(FrameCost cost);
  /// Says whether what the view shows has changed in the last `seconds`.
  void noteView(bool changed, double seconds);

  /// What to draw the next frame with. Once nothing has changed for a moment, that is full detail.
  [[nodiscard]] render::Detail detail() const;
  /// Whether the view has been still for long enough to get full detail.
  [[nodiscard]] bool resting() const;
  [[nodiscard]] double target() const { return target_; }

 private:
  /// The loads of some frames. A load is a frame's time over the time that it may take.
  struct Loads {
    double median;
    double peak;  ///< The 90th percentile, without lone stalls.
  };
  struct Climb {
    std::size_t from;
    std::size_t to;
    double load;  ///< The median on the rung that it left.
  };

  /// Of the frames of the last `seconds`, but at least `fewest`. Nothing if this rung has not had that many.
  [[nodiscard]] std::optional<Loads> recent(double seconds, std::size_t fewest) const;
  void descend(const Loads& loads);
  void considerClimbing(const Loads& loads);
  void moveTo(std::size_t rung);

  double target_ = 1.0 / 60;
  std::size_t rung_ = 0;             ///< 0 is the top.
  std::deque<double> loads_;         ///< On this rung, the latest first.
  std::optional<double> firstLoad_;  ///< The first lasting median on this rung.
  int framesToSkip_ = 0;
  double secondsOnRung_ = 0;
  double stillSeconds_ = 0;
  std::optional<Climb> onTrial_;  ///< The climb to this rung, until it has held for a while.
  std::optional<Climb> failed_;   ///< The last climb that did not hold.
  double patience_ = 0;           ///< How long to wait before trying that again.
};

}  // namespace thaw::engine
