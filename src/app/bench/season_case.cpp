#include <fmt/format.h>

#include <algorithm>

#include "app/bench/case.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"
#include "world/scene/tour.hpp"

namespace thaw::app {
namespace {

/// Plays a scene for the length of its tour, and times a step and a draw. A GPU draws every frame, in stretches of a
/// second. A software renderer draws a short stretch of every fourth second.
std::vector<std::pair<int, BenchResult>> timeStretches(gl::Device& device, ivec2 size,
                                                       const scene::Description& description) {
  const int apart = device.isSoftware() ? 4 : 1;
  const int frames = device.isSoftware() ? 7 : 60;
  engine::Engine engine(device, description, render::Quality::High);
  const auto frame = [&] {
    engine.step();
    engine.drawLive(size);
  };
  std::vector<std::pair<int, BenchResult>> stretches;
  for (int second = 0; second < scene::Flight(description.tour, description.camera).length(); second += apart) {
    engine.advanceTo(second);
    const int warmUps = device.isSoftware() || second == 0 ? 3 : 0;
    stretches.emplace_back(second,
                           Stopwatch{.fewestRuns = frames, .mostRuns = frames, .warmUps = warmUps}.time(device, frame));
  }
  return stretches;
}

BenchResult timeSeason(gl::Device& device, ivec2 size) {
  const auto stretches = timeStretches(device, size, scene::loadScene("season", engine::parameters()));
  const auto& busiest = *std::ranges::max_element(stretches, {}, [](const auto& one) { return one.second.medianMs; });
  BenchResult result = busiest.second;
  result.baselineMs = timeTour(device, size, scene::loadScene("valley", engine::parameters())).medianMs;
  result.note =
      fmt::format("at {} s, {:.2f} times the valley's frame", busiest.first, result.medianMs / *result.baselineMs);
  return result;
}

}  // namespace

std::vector<BenchCase> seasonCases() {
  return {{"season", "One step and draw in the busiest second of the season scene. The baseline is the valley's frame.",
           timeSeason}};
}

}  // namespace thaw::app
