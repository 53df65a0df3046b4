#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "engine/engine.hpp"
#include "render/ice/ice_map.hpp"
#include "world/files/scene_file.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::app {
namespace {

constexpr auto kIceStep = static_cast<float>(engine::Engine::kStepSeconds);

engine::Engine engineOf(gl::Device& device, const std::string& text) {
  return {device, scene::parseScene(text, {}, engine::parameters())};
}

/// Times a step of the valley's ice and the update of its textures.
BenchResult timeValleyIce(gl::Device& device, std::string_view params) {
  engine::Engine engine = engineOf(device, fmt::format(R"({{"params": {{{}}}}})", params));
  scene::Waters& waters = engine.scene().waters();
  render::IceMap map;
  const std::uint64_t revision = waters.ice().revision();
  const auto step = [&] {
    waters.ice().step(kIceStep);
    map.inputs(engine.world(), waters.bodies().data(), vec2(0));
  };
  BenchResult result = Stopwatch{}.time(device, step);
  result.note = waters.ice().revision() == revision
                    ? "no ice changed"
                    : fmt::format("mean {:.3f} ms; {} pages, {:.1f} cm of ice", result.meanMs,
                                  waters.ice().pages().size(), 100 * waters.ice().sheets()[0].thickness);
  return result;
}

/// A field of floes, which a gale packs against the shore of a pond.
BenchResult timeFloes(gl::Device& device, ivec2 /*size*/) {
  constexpr std::size_t kFloes = 300;
  engine::Engine engine =
      engineOf(device, R"({"base": "flat", "params": {"ice.thickness": 0.08, "weather.wind_speed": 20},
    "water": [{"centre": [0, 0], "size": [28, 28], "level": -0.1}]})");
  scene::Ice& ice = engine.scene().waters().ice();
  ice.breakUp({{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}, 0.9F);
  scene::SavedIce adrift{.floes = ice.save().floes};
  adrift.floes.resize(std::min(adrift.floes.size(), kFloes));
  ice.apply(adrift);
  int steps = 0;
  int asleep = 0;
  const Stopwatch watch{.seconds = 10, .mostRuns = 1800, .waitForGpu = false};
  BenchResult result = watch.time(
      device, [&] { ice.step(kIceStep); },
      [&] {
        ++steps;
        asleep += ice.atRest() ? 1 : 0;
      });
  result.note = fmt::format("{} floes, awake in {} of {} steps", ice.floes().size(), steps - asleep, steps);
  return result;
}

/// The frames from just before a weight goes through the valley's ice until its floes have settled.
BenchResult timeBreak(gl::Device& device, ivec2 size) {
  constexpr int kFrames = 45;
  engine::Engine engine = engineOf(device, R"({"params": {"ice.thickness": 0.1}})");
  const auto frame = [&] {
    engine.step();
    engine.drawLive(size);
  };
  const auto drop = [&](vec2 at) {
    engine.scene().put(
        {.shape = "sphere", .size = vec3(0.8F), .position = atHeight(at, 0.6F), .falls = true, .mass = 2000});
  };
  // The window compiles its programs before they are needed. Here a first break does that.
  drop({7, -2});
  const Stopwatch watch{.seconds = 0, .fewestRuns = kFrames, .warmUps = 0};
  watch.time(device, frame);
  const double usualMs = watch.time(device, frame).medianMs;
  const std::size_t before = engine.scene().waters().ice().floes().size();
  drop({2, -2});
  frame();  // Adding the weight is an edit, which the case `edits` times. It lands some frames later.
  BenchResult result = watch.time(device, frame);
  result.baselineMs = usualMs;
  result.note = fmt::format("worst frame {:.1f} ms; {} floes broke off", result.worstMs,
                            engine.scene().waters().ice().floes().size() - before);
  return result;
}

}  // namespace

std::vector<BenchCase> iceCases() {
  return {{"ice-grow", "A step of the valley's pond and stream freezing over, at -10 °C and a time lapse of 3,600.",
           [](gl::Device& device, ivec2) {
             return timeValleyIce(device, R"("weather.temperature": -10, "weather.time_lapse": 3600)");
           }},
          {"ice-rest", "The same with 10 cm of ice at 0 °C.",
           [](gl::Device& device, ivec2) { return timeValleyIce(device, R"("ice.thickness": 0.1)"); }},
          {"ice-floes", "The CPU's time for a step of 300 floes, which a gale packs against a shore.", timeFloes},
          {"ice-break", "A frame of the valley while a weight breaks its ice, against the frames before.", timeBreak}};
}

}  // namespace thaw::app
