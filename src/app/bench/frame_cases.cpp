#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"
#include "world/scene/tour.hpp"

namespace thaw::app {
namespace {

scene::Description valley() { return scene::loadScene("valley", engine::parameters()); }

/// A step and a draw for each frame of the camera's tour, or on a software renderer for eight short stretches of it.
/// With a `height`, the camera stays that far above the ground.
BenchResult timeFrame(gl::Device& device, ivec2 size, render::Quality quality, std::optional<float> height = {},
                      float scale = 1, scene::Description description = valley()) {
  using engine::Engine;
  description.params["render.scale"] = scale;
  Engine engine(device, description, quality);
  const scene::Flight flight(description.tour, description.camera);
  constexpr int kStretch = 6;
  constexpr int kWarmUps = 2 * kStretch;
  const int stretches = device.isSoftware() ? 8 : static_cast<int>(flight.length() / Engine::kStepSeconds) / kStretch;
  int count = -kWarmUps;
  const auto frame = [&] {
    const auto [stretch, step] = std::div(std::max(count++, 0), kStretch);
    scene::Camera& camera = engine.camera() =
        flight.at(flight.length() * stretch / stretches + step * Engine::kStepSeconds);
    if (height) camera.position.y = std::max(engine.scene().terrain().height(xz(camera.position)), 0.0F) + *height;
    engine.step();
    engine.drawLive(size);
  };
  Stopwatch stopwatch{.fewestRuns = stretches * kStretch, .mostRuns = stretches * kStretch, .warmUps = kWarmUps};
  BenchResult result = stopwatch.time(device, frame);
  if (!device.isSoftware()) {
    // The CPU's share of the time is measured over a tenth as many frames.
    stopwatch = {.fewestRuns = stretches * kStretch / 10, .mostRuns = stretches * kStretch / 10, .waitForGpu = false};
    count = 0;
    result.note =
        fmt::format("CPU {:.2f} ms",
                    stopwatch.time(device, frame, [&] { count += count % kStretch == 0 ? 9 * kStretch : 0; }).medianMs);
  }
  return result;
}

}  // namespace

BenchResult timeTour(gl::Device& device, ivec2 size, const scene::Description& description) {
  return timeFrame(device, size, render::Quality::High, {}, 1, description);
}

std::vector<BenchCase> frameCases() {
  return {{"frame", "One step and draw of the valley at high quality, along the camera's tour.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, render::Quality::High); }},
          {"frame-low", "The same at low quality.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, render::Quality::Low); }},
          {"frame-low-half", "The same with render.scale at 0.5.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, render::Quality::Low, {}, 0.5F); }},
          {"frame-ground", "The same at high quality, with the camera 25 cm above the ground.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, render::Quality::High, 0.25F); }},
          {"startup", "From nothing to the valley's first frame.", [](gl::Device& device, ivec2 size) {
             return Stopwatch{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0}.time(
                 device, [&] { engine::Engine(device, valley()).drawLive(size); });
           }}};
}

}  // namespace thaw::app
