#include "gl/profiler.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <chrono>

namespace thaw::gl {
namespace {

double clockMs() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double millisecondsWhenIdle() {
  glFinish();
  return clockMs();
}

}  // namespace

void Profiler::begin(std::string_view name) {
  if (mode_ == Mode::Off) return;
  if (used_ == spans_.size()) spans_.emplace_back();
  Span& span = spans_[used_++];
  span.name = name;
  span.waitedMs = mode_ == Mode::Waiting ? millisecondsWhenIdle() : 0;
  if (mode_ == Mode::Queries) span.timer.start();
}

void Profiler::restartClock() { lastEndMs_ = clockMs(); }

void Profiler::end() {
  if (mode_ == Mode::Off) return;
  spans_[used_ - 1].cpuMs = clockMs() - lastEndMs_;
  if (mode_ == Mode::Waiting) spans_[used_ - 1].waitedMs = millisecondsWhenIdle() - spans_[used_ - 1].waitedMs;
  if (mode_ == Mode::Queries) spans_[used_ - 1].timer.stop();
  restartClock();
}

std::vector<PassTime> Profiler::collect() {
  std::vector<PassTime> times;
  for (std::size_t i = 0; i < used_; ++i) {
    const Span& span = spans_[i];
    auto time = std::ranges::find(times, span.name, &PassTime::name);
    if (time == times.end()) time = times.insert(time, {span.name});
    time->milliseconds += span.waitedMs > 0 ? span.waitedMs : span.timer.milliseconds();
    time->cpuMilliseconds += span.cpuMs;
    ++time->runs;
  }
  used_ = 0;
  return times;
}

}  // namespace thaw::gl
