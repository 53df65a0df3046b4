#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "base/noise.hpp"
#include "base/parallel.hpp"
#include "effects/water/simulation.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"
#include "world/terrain/lake.hpp"

namespace thaw::app {
namespace {

constexpr float kStepSeconds = 1.0F / 60;

/// One step of the default solver over the pool, with 64 hulls that each circle at `speed`.
BenchResult timeStep(gl::Device& device, int resolution, float speed) {
  params::Table table;
  const water::Params params{table};
  water::Simulation simulation(device, {vec2(-25.6F), 51.2F, 10, resolution}, params);
  gl::Texture openness("open water", ivec2(resolution), gl::Format::R32F);
  openness.fill(vec4(1));

  water::Touches touches;
  float seconds = 0;
  const auto moveHulls = [&] {
    touches.hulls.clear();
    for (int row = 0; row < 8; ++row) {
      for (int column = 0; column < 8; ++column) {
        const auto angle = [&](float time) { return time * speed / 2 + static_cast<float>(row * 8 + column); };
        const auto at = [&](float time) {
          return (vec2(column, row) - 3.5F) * 5.0F + 2.0F * headingVector(angle(time));
        };
        touches.hulls.push_back(
            {at(seconds), at(seconds + kStepSeconds), {0.3F, 0.5F}, angle(seconds) + kPi / 2, 0.1F});
      }
    }
    seconds += kStepSeconds;
  };
  const std::size_t drawsBefore = device.profiler().draws();
  BenchResult result = Stopwatch{}.time(
      device, [&] { simulation.step(params, touches, openness, kStepSeconds); }, moveHulls);
  if (device.profiler().draws() == drawsBefore) result.note = "no GPU work";
  return result;
}

/// A step and a draw of the valley, from a camera that fills the picture with the pond.
BenchResult timePondView(gl::Device& device, ivec2 size, float height) {
  engine::Engine engine(device, scene::loadScene("valley", engine::parameters()));
  engine.camera() = {{0, height, 1.5F}, {6, height, 0}, 60};
  return Stopwatch{}.time(device, [&] {
    engine.step();
    engine.drawLive(size);
  });
}

/// Fills a rough bowl of 4097² samples with more water than it holds, so that the brim has to be found.
BenchResult timeLakeFill(gl::Device& device, ivec2 /*size*/) {
  constexpr int kSide = 4097;
  std::vector<float> heights(std::size_t{kSide} * kSide);
  inParallel(kSide, [&](std::size_t z) {
    for (int x = 0; x < kSide; ++x) {
      const vec2 place = vec2(x, z) / (kSide / 2.0F) - 1.0F;
      heights[z * kSide + x] = 100 * glm::dot(place, place) + 30 * fractalNoise(8.0F * place, 5);
    }
  });
  const scene::HeightSamples ground{
      {vec2(-1024), vec2(1024)}, ivec2(kSide), [&](ivec2 sample) { return heights[sample.y * kSide + sample.x]; }};
  const Stopwatch watch{.seconds = 1, .fewestRuns = 3, .warmUps = 0};
  std::optional<scene::Lake> lake;
  BenchResult result = watch.time(device, [&] { lake.emplace(ground, vec2(0), 1000); });
  double cells = 0;
  for (const scene::Run& run : lake->cells()) cells += run.last - run.first + 1;
  const double heldMs =
      watch.time(device, [&, level = lake->level()] { lake.emplace(ground, vec2(0), level); }).medianMs;
  result.note = fmt::format("{:.1f} million cells; {:.0f} ms at a level that the bowl holds", cells / 1e6, heldMs);
  return result;
}

}  // namespace

std::vector<BenchCase> waterCases() {
  return {{"water-512", "One step of the waves at 512², with 64 moving hulls.",
           [](gl::Device& device, ivec2) { return timeStep(device, 512, 2); }},
          {"water-1024", "The same at 1024².", [](gl::Device& device, ivec2) { return timeStep(device, 1024, 2); }},
          {"water-calm", "The same at 512², with the hulls at rest.",
           [](gl::Device& device, ivec2) { return timeStep(device, 512, 0); }},
          {"water-level", "A frame of the valley with the camera 10 cm above the pond.",
           [](gl::Device& device, ivec2 size) { return timePondView(device, size, 0.1F); }},
          {"water-under", "The same from 50 cm under it.",
           [](gl::Device& device, ivec2 size) { return timePondView(device, size, -0.5F); }},
          {"lake-fill", "Filling a hollow to its brim, on 4097x4097 heights in memory.", timeLakeFill}};
}

}  // namespace thaw::app
