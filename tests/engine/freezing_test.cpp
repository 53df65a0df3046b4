// How ice grows and melts.
#include "base/noise.hpp"
#include "support/files.hpp"
#include "support/heightmaps.hpp"
#include "support/ice.hpp"
#include "world/files/scene_file.hpp"
#include "world/snow/snowpack.hpp"

using namespace thaw;
using test::Rink;

namespace {

constexpr std::string_view kUsualGrowth = R"("ice.growth": 2.7)";

float stefan(float coefficient, float degreeDays) { return coefficient / 100 * std::sqrt(degreeDays); }

/// A scene on a heightmap 12 m square.
Rink rinkOn(const test::TempFolder& folder, const std::string& members, const std::function<float(vec2)>& height) {
  scene::Description description = scene::parseScene(R"({"base": "flat", )" + members + "}", {}, engine::parameters());
  description.params["water.soak"] = 0.0F;
  description.terrain = test::heightmapOf(folder, ivec2(97), vec2(12), height);
  return Rink(std::make_unique<engine::Engine>(test::device(), description));
}

float iceBowl(vec2 point) { return std::min(0.06F * glm::dot(point, point), 1.6F); }

/// Snow, water and ice, as cubic metres of water.
double allWaterOf(const Rink& rink, float halfSide) {
  return 0.2 * rink.volumeOf("snow-pack", halfSide) + rink.volumeOf("water-depth", halfSide) +
         0.917 * rink.volumeOf("ice-thickness", halfSide);
}

}  // namespace

TEST_CASE("Ice grows by Stefan's law on a pond, a lake, open water and a puddle", "[engine][ice]") {
  const test::TempFolder folder;
  const int kind = GENERATE(0, 1, 2, 3);
  CAPTURE(kind);
  const std::string lake = R"("water": [{"centre": [0, 0], "level": 1, "fill": true}])";
  const std::string puddle = R"("events": [{"type": "pour", "at": [0, 0], "size": [4, 4], "depth": 0.3}])";
  Rink rink = kind == 0   ? Rink(kUsualGrowth)
              : kind == 1 ? rinkOn(folder, lake, iceBowl)
              : kind == 2 ? Rink(test::start(R"({"base": "pool"})"))
                          : rinkOn(folder, puddle, [](vec2 point) {
                              return std::max(std::abs(point.x), std::abs(point.y)) > 2.1F ? 1.0F : 0.0F;
                            });
  rink.run(kind == 3 ? 20 : 1);
  CHECK(rink.ice().empty());
  rink.weather(-4, 0.5F);
  CHECK(rink.thicknessAt({0, 0}) == Approx(stefan(2.7F, 2)).epsilon(0.05));
  rink.weather(-14, 1, 0.1F);
  CHECK(rink.thicknessAt({0, 0}) == Approx(stefan(2.7F, 16)).epsilon(0.02));
  rink.engine->apply(scene::Clear{});
  CHECK(rink.ice().empty());
  if (kind == 3) return;
  rink.engine->apply(scene::Set{{{"ice.growth", 3.5F}}});
  rink.weather(-10, 2.5F);
  CHECK(rink.thicknessAt({0, 0}) == Approx(stefan(3.5F, 25)).epsilon(0.02));
}

TEST_CASE("Thick ice grows and melts even in real time", "[ice]") {
  for (const float temperature : {-2.0F, 2.0F}) {
    water::Sheet sheet = water::Sheet::laid(0.5F);
    double lost = 0;
    for (int step = 0; step < 60 * 3600; ++step)
      sheet.weather(water::Exposure::of(temperature, 0, 2.7F, 1.0 / 60), lost);
    const double degreeDays = 2.0 / 24;
    const double change = temperature < 0 ? std::sqrt(0.25 + 0.027 * 0.027 * degreeDays) - 0.5 : -0.005 * degreeDays;
    CHECK(sheet.thickness - 0.5 == Approx(change).epsilon(0.01));
  }
}

TEST_CASE("Ice grows more slowly under snow", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.04, "weather.snowfall": 1, "weather.time_lapse": 86400)");
  rink.run(1);
  REQUIRE(rink.ice().snowOn({0, 0}) > 0.1F);
  rink.engine->apply(scene::Set{{{"weather.snowfall", 0.0F}}});
  rink.weather(-10, 10);
  CHECK(rink.thicknessAt({0, 0}) == Approx(std::hypot(0.04F, stefan(2, 100))).epsilon(0.05));
}

TEST_CASE("Ice creeps out from the shore and the reeds", "[engine][ice]") {
  Rink rink(kUsualGrowth, R"({"shape": "reeds", "position": [-2, 0, 0]})");
  rink.weather(-5, 0.02F);
  float shore = 0;
  while (rink.engine->scene().bodyAt({shore + 0.2F, 0}) != nullptr) shore += 0.05F;
  CHECK(rink.thicknessAt({shore, 0}) > 0.004F);
  CHECK(rink.thicknessAt({-2, 0.4F}) > 0.004F);
  CHECK(rink.thicknessAt({1, 0}) == 0);
  rink.weather(-5, 0.06F);
  CHECK(rink.thicknessAt({1, 0}) > 0.004F);
  CHECK(rink.thicknessAt({-2, 0.4F}) > rink.thicknessAt({1, 0}));
}

TEST_CASE("Running water freezes last, and the maps keep up with a fast time lapse", "[engine][ice]") {
  Rink rink(kUsualGrowth, "",
            R"("water": [{"centre": [0, 0], "size": [12, 12], "level": -0.1, "depth": 0.3}],
               "springs": [{"at": [-3, 0], "flow": 0.25}, {"at": [-1, 0], "flow": -0.25}])");
  rink.run(3);
  const float speed = glm::length(rink.engine->scene().waterAt({-2.6F, 0}).value().velocity);
  REQUIRE(speed > 0.2F);
  REQUIRE(rink.engine->scene().waters().flow().pages().size() > 8);
  rink.weather(-10, 1, 0.1F);
  for (const vec2 still : {vec2(3, 1), vec2(1, -4), vec2(2, 3)})
    CHECK(rink.thicknessAt(still) == Approx(stefan(2.7F, 10)).epsilon(0.05));
  CHECK(rink.thicknessAt({-2.6F, 0}) < 0.8F * stefan(2.7F, 10));
}

TEST_CASE("Ice melts by degree-days, faster in the sun and at the shore", "[engine][ice]") {
  const auto lossUnder = [](const char* elevation) {
    Rink rink(fmt::format(R"("ice.thickness": 0.2, "snow.displacement": 0, "sky.sun_elevation": {})", elevation));
    rink.weather(4, 2);
    float shore = 0;
    while (rink.engine->scene().waterAt({shore + 0.05F, 0}).value().depth > 0.3F) shore += 0.05F;
    CHECK(rink.thicknessAt({shore, 0}) < rink.thicknessAt({0, 0}) - 0.02F);
    return (0.2F - rink.thicknessAt({0, 0})) * 0.917F / 8;
  };
  const float atNight = lossUnder("-30");
  CHECK(atNight > 0.003F);
  CHECK(atNight < 0.006F);
  CHECK(lossUnder("60") > 1.5F * atNight);
}

TEST_CASE("At 0 °C ice stays as it is, and costs nothing", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.05, "weather.time_lapse": 1e6)");
  const std::uint64_t revision = rink.ice().revision();
  rink.run(1);
  CHECK(rink.thicknessAt({0, 0}) == Approx(0.05));
  CHECK(rink.ice().atRest());
  CHECK(rink.ice().pages().empty());
  CHECK(rink.ice().revision() == revision);
}

TEST_CASE("A closed basin keeps its water through a whole freeze and melt", "[engine][ice]") {
  const test::TempFolder folder;
  const std::string water = GENERATE(R"("water": [{"centre": [0, 0], "level": 0.8, "fill": true}])",
                                     R"("events": [{"type": "pour", "at": [0, 0], "size": [4, 4], "depth": 0.2}])");
  Rink rink = rinkOn(folder, R"("params": {"snow.displacement": 0}, )" + water, iceBowl);
  rink.run(15);
  const double before = allWaterOf(rink, 6);
  CAPTURE(water);
  for (const float temperature : {-2.0F, -20.0F, 3.0F, 6.0F, 20.0F}) {
    rink.weather(temperature, 2);
    CAPTURE(temperature);
    CHECK(allWaterOf(rink, 6) == Approx(before).epsilon(0.01));
    if (temperature < 0) CHECK(rink.volumeOf("ice-thickness", 6) > 0.2);
  }
  CHECK(rink.volumeOf("ice-thickness", 6) == 0);
}

TEST_CASE("Any temperature at any time lapse stays finite and keeps the water", "[engine][ice][property]") {
  const test::TempFolder folder;
  Rink rink = rinkOn(folder, R"("params": {"snow.displacement": 0},
    "water": [{"centre": [0, 0], "level": 0.8, "fill": true}],
    "objects": [{"shape": "walker", "at": [1, 0]}, {"shape": "boat", "at": [-1, 0]}, {"shape": "crate", "at": [0, 2]}])",
                     iceBowl);
  const double before = allWaterOf(rink, 6);
  Random random(22);
  const auto anyOf = [&](std::array<float, 4> values) { return values[static_cast<int>(random.between(0, 3.99F))]; };
  for (int round = 0; round < 30; ++round) {
    rink.engine->apply(scene::Set{{{"weather.temperature", anyOf({-60, -0.01F, 2, 40})},
                                   {"weather.time_lapse", anyOf({1, 3000, 1e6F, 1e6F})},
                                   {"ice.growth", anyOf({0, 2.7F, 2.7F, 10})},
                                   {"ice.strength", anyOf({0.1F, 0.1F, 14, 200})}}});
    rink.engine->apply(scene::Steer{0, -xz(rink.foot()) + water::unitAt(random.around(kPi))});
    rink.run(0.3F);
    CAPTURE(round);
    REQUIRE(allWaterOf(rink, 6) == Approx(before).epsilon(0.01));
    for (const std::uint32_t id : {0, 1, 2}) REQUIRE(glm::length(rink.foot(id)) < 8);
  }
}

TEST_CASE("A rising level lifts the ice and breaks it up", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.06)");
  const double before = rink.volumeOf("ice-thickness");
  rink.engine->apply(scene::Springs{{{.at = {-4, 0}, .flow = 2}}});
  rink.run(5);
  rink.engine->apply(scene::Springs{});
  rink.run(2);
  REQUIRE(rink.ice().floes().size() > 30);
  CHECK_FALSE(rink.ice().fixedAt({0, 0}));
  CHECK(rink.volumeOf("ice-thickness") == Approx(before).epsilon(0.2));
  const water::Floe& floe = rink.ice().floes()[rink.ice().floes().size() / 2];
  CHECK(floe.top > Rink::kLevel + 0.07F);
}
