#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gl/gpu_timer.hpp"

namespace thaw::gl {

struct PassTime {
  std::string name;
  double milliseconds = 0;
  int runs = 0;
  double cpuMilliseconds = 0;  ///< From the end of the pass before.
};

/// Times each pass while it is on.
class Profiler {
 public:
  /// `Queries` uses timer queries. `Waiting` waits for the GPU before and after each pass, which is the only true
  /// measure on a software renderer, because that defers its work.
  enum class Mode : std::uint8_t { Off, Queries, Waiting };

  void setMode(Mode mode) { mode_ = mode; }
  [[nodiscard]] Mode mode() const { return mode_; }
  void begin(std::string_view name);
  void end();
  /// The passes since the last call, in the order of their first run. Waits for them to finish.
  std::vector<PassTime> collect();

  /// The CPU time of the next pass counts from now.
  void restartClock();

  void countDraw() { ++draws_; }
  /// Draw calls and dispatches so far, whatever the mode.
  [[nodiscard]] std::size_t draws() const { return draws_; }

 private:
  struct Span {
    std::string name;
    GpuTimer timer;
    double waitedMs = 0;
    double cpuMs = 0;
  };

  Mode mode_ = Mode::Off;
  std::vector<Span> spans_;
  std::size_t used_ = 0;
  double lastEndMs_ = 0;
  std::size_t draws_ = 0;
};

}  // namespace thaw::gl
