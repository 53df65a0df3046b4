#pragma once

#include <functional>
#include <optional>

#include "gl/device.hpp"

namespace thaw::scene {
struct Description;
}

namespace thaw::app {

struct BenchResult {
  double medianMs = 0;
  double p99Ms = 0;
  double meanMs = 0;
  double gpuMib = 0;                 ///< The GPU memory held while the case ran.
  std::optional<double> baselineMs;  ///< What it is compared with, timed in the same run.
  std::string note;
  std::vector<gl::PassTime> passes;  ///< The mean time of each pass, if the profiler is on.
  double p95Ms = 0;
  double worstMs = 0;
};

struct BenchCase {
  std::string_view name;
  std::string_view help;
  /// `size` is the picture's, for cases that draw one.
  std::function<BenchResult(gl::Device& device, ivec2 size)> run;
  bool onlyByName = false;  ///< It is too slow for the default set.
};

/// Calls `work` a few times unmeasured, then times it for about `seconds`, waiting for the GPU after every call.
/// `prepare` runs before each call, outside the time. It makes at least `fewestRuns` and at most `mostRuns` calls.
struct Stopwatch {
  double seconds = 2;
  int fewestRuns = 5;
  int mostRuns = 600;
  int warmUps = 3;
  bool waitForGpu = true;  ///< If false, only the CPU's share is timed.

  BenchResult time(gl::Device& device, const std::function<void()>& work,
                   const std::function<void()>& prepare = {}) const;
};

/// What the `frame` case times, for any scene that has a tour.
BenchResult timeTour(gl::Device& device, ivec2 size, const scene::Description& description);

std::vector<BenchCase> snowCases();
std::vector<BenchCase> packCases();
std::vector<BenchCase> waterCases();
std::vector<BenchCase> flowCases();
std::vector<BenchCase> iceCases();
std::vector<BenchCase> toonCases();
std::vector<BenchCase> modelCases();
std::vector<BenchCase> levelCases();
std::vector<BenchCase> frameCases();
std::vector<BenchCase> seasonCases();
std::vector<BenchCase> terrainCases();
std::vector<BenchCase> fileCases();

}  // namespace thaw::app
