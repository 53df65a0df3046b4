#include <fmt/core.h>

#include "app/bench/case.hpp"
#include "engine/engine.hpp"
#include "scene/scene_file.hpp"

namespace thaw::app {
namespace {

scene::Description valley() { return scene::loadScene("valley", engine::parameters()); }

/// A step and a draw, with the camera swinging through 60° about what it looks at.
BenchResult timeFrame(gl::Device& device, ivec2 size, stage::Quality quality) {
  engine::Engine engine(device, valley(), quality);
  const scene::Camera opening = engine.camera();
  const vec2 arm = xz(opening.position - opening.target);
  float phase = 0;
  const auto frame = [&] {
    phase += 0.2F;
    const vec2 offset = headingVector(headingOf(arm) + glm::radians(30.0F) * std::sin(phase)) * glm::length(arm);
    engine.camera().position = atHeight(xz(opening.target) + offset, opening.position.y);
    engine.step();
    engine.draw(size);
  };
  BenchResult result = Stopwatch{.seconds = 5, .fewestRuns = 32, .warmUps = 8}.time(device, frame);
  if (!device.isSoftware())
    result.note = fmt::format("CPU {:.2f} ms", Stopwatch{.waitForGpu = false}.time(device, frame).medianMs);
  return result;
}

}  // namespace

std::vector<BenchCase> frameCases() {
  return {{"frame", "One step and draw of the valley at high quality.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, stage::Quality::High); }},
          {"frame-low", "The same at low quality.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, stage::Quality::Low); }},
          {"startup", "From nothing to the valley's first frame.", [](gl::Device& device, ivec2 size) {
             return Stopwatch{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0}.time(
                 device, [&] { engine::Engine(device, valley()).draw(size); });
           }}};
}

}  // namespace thaw::app
