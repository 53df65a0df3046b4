#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

/// `side` rows of `side` cylinders of 188 triangles, all in view, each growing from an amount of its own.
scene::Description propField(int side) {
  scene::Description description;
  description.terrain = scene::Landscape::None;
  description.camera = {{0, 95, 100}, {0, 0, 6}, 50};
  description.params = {{"toon.outline_units", std::string("screen")}, {"toon.growth_speed", 0.01F}};
  Random random(1);
  for (int i = 0; i < side * side; ++i) {
    const vec2 at = vec2(ivec2(i % side, i / side) - side / 2) * 0.9F;
    description.objects.push_back({.shape = "cylinder",
                                   .size = 0.6F,
                                   .position = atHeight(at, 0),
                                   .color = vec3(random.between(0.3F, 1), 0.4F, 0.3F),
                                   .params = {{"toon.snow_amount", random.between(0.2F, 0.8F)}}});
  }
  return description;
}

BenchResult timeProps(gl::Device& device, ivec2 size) {
  const auto drawsOf = [&](engine::Engine& engine) {
    engine.draw(size);
    engine.step();
    const std::size_t before = device.profiler().draws();
    engine.draw(size);
    return device.profiler().draws() - before;
  };
  engine::Engine empty(device, propField(0));
  const std::size_t otherDraws = drawsOf(empty);
  engine::Engine engine(device, propField(100));
  const std::size_t draws = drawsOf(engine) - otherDraws;
  const auto frame = [&] {
    engine.step();
    engine.draw(size);
  };
  BenchResult result =
      Stopwatch{.fewestRuns = 3, .warmUps = 1, .waitForGpu = false}.time(device, frame, [&] { device.finish(); });
  result.note = fmt::format("{} draws, shadows included{}", draws,
                            device.isSoftware() ? "; here the CPU also does the GPU's work" : "");
  return result;
}

/// The valley with nine more of everything that stands still, each turned about the pond and moved outwards.
BenchResult timeCrowdedValley(gl::Device& device, ivec2 size) {
  scene::Description description = scene::loadScene("valley", engine::parameters());
  for (scene::ObjectSpec spec : std::vector(description.objects)) {
    for (int copy = 1; copy < 10 && spec.path.empty() && spec.from.empty(); ++copy) {
      spec.at = headingVector(headingOf(spec.at) + 2.4F) * (glm::length(spec.at) + (copy == 1 ? 14.0F : 3.0F));
      description.objects.push_back(spec);
    }
  }
  std::optional<engine::Engine> engine;
  const Stopwatch once{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0};
  const double startMs = once.time(device, [&] { engine.emplace(device, description).drawLive(size); }).medianMs;
  const auto frame = [&] {
    engine->step();
    engine->drawLive(size);
  };
  BenchResult result = Stopwatch{}.time(device, frame);
  engine->apply(scene::Set{{{"weather.wind_speed", 5.0F}}});
  result.note = fmt::format("{} objects; {:.0f} ms to start, {:.0f} ms after a change of wind",
                            description.objects.size(), startMs, once.time(device, frame).medianMs);
  return result;
}

}  // namespace

std::vector<BenchCase> toonCases() {
  return {{"props-10000", "CPU time of a frame with 10,000 outlined, covered props in view", timeProps},
          {"frame-crowded", "The valley's opening view with ten times the objects", timeCrowdedValley}};
}

}  // namespace thaw::app
