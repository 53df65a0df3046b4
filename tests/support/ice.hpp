#pragma once

#include <fmt/format.h>

#include <numeric>

#include "support/catch.hpp"
#include "support/engine.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::test {

/// A scene with water in it. Only the scene is stepped, which is all that ice needs, and it is read through its maps.
struct Rink {
  static constexpr float kLevel = -0.1F;
  /// 12 m across, and deep enough to swim in.
  static constexpr std::string_view kPond =
      R"("water": [{"centre": [0, 0], "size": [12, 12], "level": -0.1, "depth": 2.5}])";

  explicit Rink(std::unique_ptr<engine::Engine> running) : engine(std::move(running)) {}
  explicit Rink(std::string_view params, std::string_view objects = "", std::string_view water = kPond)
      : engine(start(fmt::format(R"({{"base": "flat", "params": {{"water.soak": 0, {}}}, "objects": [{}], {}}})",
                                 params, objects, water))) {}

  void run(float seconds) {
    for (int step = 0; step < std::lround(seconds * 60); ++step) {
      scene::Contacts contacts;
      engine->scene().step(1.0F / 60, contacts);
      bursts += contacts.bursts.size();
    }
  }
  /// Lets so many days pass at one temperature, and then holds it at 0.
  void weather(float temperature, float days, float seconds = 1) {
    engine->apply(scene::Set{{{"weather.temperature", temperature}, {"weather.time_lapse", 86400 * days / seconds}}});
    run(seconds);
    engine->apply(scene::Set{{{"weather.temperature", 0.0F}, {"weather.time_lapse", 1.0F}}});
  }

  [[nodiscard]] scene::Ice& ice() const { return engine->scene().waters().ice(); }
  [[nodiscard]] FloatImage map(std::string_view name, float halfSide = 8) const {
    return engine->exportMap(name, {}, Region{vec2(-halfSide), vec2(halfSide)});
  }
  /// The cubic metres in a map of depths.
  [[nodiscard]] double volumeOf(std::string_view name, float halfSide = 8) const {
    const FloatImage depths = map(name, halfSide);
    return std::accumulate(depths.values.begin(), depths.values.end(), 0.0) * 4 * halfSide * halfSide /
           static_cast<double>(depths.values.size());
  }
  [[nodiscard]] float thicknessAt(vec2 point) const {
    return engine->exportMap("ice-thickness", {}, Region{point - 0.06F, point + 0.06F}).values[0];
  }
  /// The middle of an object's underside.
  [[nodiscard]] vec3 foot(std::uint32_t id = 0) const {
    const Box bounds = engine->scene().find(id)->bounds();
    return atHeight(xz(bounds.centre()), engine->scene().find(id)->base);
  }
  [[nodiscard]] std::ptrdiff_t count(water::IceMark::Kind kind) const {
    return std::ranges::count(ice().marks(), kind, &water::IceMark::kind);
  }

  std::unique_ptr<engine::Engine> engine;
  std::size_t bursts = 0;  ///< Of droplets or of snow, so far.
};

}  // namespace thaw::test
