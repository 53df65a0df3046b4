#include <fmt/format.h>

#include <chrono>

#include "app/bench/case.hpp"
#include "editor/session/clock.hpp"
#include "engine/pacer.hpp"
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

/// The camera's tour as a window plays it at the target rate, with all of that window's steps, and with quality `auto`.
BenchResult timeAutoFrame(gl::Device& device, ivec2 size) {
  constexpr int kSoftwareRate = 20;
  constexpr int kGpuRate = 250;
  constexpr int kSettlingSeconds = 4;
  const int rate = device.isSoftware() ? kSoftwareRate : kGpuRate;
  scene::Description description = valley();
  description.params["render.target_fps"] = rate;
  engine::Engine engine(device, description, engine::simulatedQuality(device));
  engine::Pacer pacer(device, 0);
  editor::Clock clock;
  std::vector<render::Detail> details;
  std::chrono::duration<double, std::milli> longestChange{0};
  const auto frame = [&] {
    const auto start = std::chrono::steady_clock::now();
    pacer.startFrame();
    for (int steps = clock.stepsFor(1.0 / rate); steps > 0; --steps) engine.step();
    engine.showBetweenSteps(clock.betweenSteps());
    const bool changed = pacer.chooseDetail(engine, size, true, 1.0 / rate);
    engine.drawLive(size);
    pacer.endPicture();
    pacer.endFrame();
    if (!changed) return;
    device.finish();
    details.push_back(pacer.detail());
    longestChange = std::max<decltype(longestChange)>(longestChange, std::chrono::steady_clock::now() - start);
  };
  const auto play = [&](int frames) {
    return Stopwatch{.fewestRuns = frames, .mostRuns = frames, .warmUps = 0}.time(device, frame);
  };
  play(kSettlingSeconds * rate);
  details = {pacer.detail()};
  longestChange = {};
  engine.apply(scene::Tour{});
  const double seconds = scene::Flight(description.tour, description.camera).length();
  BenchResult result = play(static_cast<int>(seconds * rate));
  result.note = fmt::format("target {} ms, 95th percentile {:.2f} ms, worst {:.1f} ms; over {:.0f} s it chose",
                            1000 / rate, result.p95Ms, result.worstMs, seconds);
  for (const render::Detail& detail : details)
    result.note += fmt::format(" {} {:.0f}%", render::nameOf(detail.quality), 100 * detail.scale);
  if (details.size() > 1)
    result.note += fmt::format("; a frame with a change took up to {:.1f} ms", longestChange.count());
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
          {"frame-auto",
           "The tour as the window plays it with quality auto, at a target of 4 ms, or 50 ms on a software renderer.",
           timeAutoFrame},
          {"frame-ground", "The same at high quality, with the camera 25 cm above the ground.",
           [](gl::Device& device, ivec2 size) { return timeFrame(device, size, render::Quality::High, 0.25F); }},
          {"startup", "From nothing to the valley's first frame.", [](gl::Device& device, ivec2 size) {
             return Stopwatch{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0}.time(
                 device, [&] { engine::Engine(device, valley()).drawLive(size); });
           }}};
}

}  // namespace thaw::app
