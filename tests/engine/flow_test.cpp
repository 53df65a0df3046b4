#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/files.hpp"
#include "support/heightmaps.hpp"
#include "world/files/scene_file.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/waters.hpp"

using namespace thaw;

namespace {

/// Steps only the scene, which is all that the flow needs.
void runScene(engine::Engine& engine, float seconds) {
  for (int step = 0; step < std::lround(seconds * 60); ++step) {
    scene::Contacts contacts;
    engine.scene().step(1.0F / 60, contacts);
  }
}

double mappedWater(engine::Engine& engine, float halfSide) {
  const FloatImage map = engine.exportMap("water-depth", {}, Region{vec2(-halfSide), vec2(halfSide)});
  return std::accumulate(map.values.begin(), map.values.end(), 0.0) * water::kFlowCellArea;
}

scene::WaterColumn waterOf(engine::Engine& engine, vec2 point) {
  return engine.scene().waterAt(point).value_or(scene::WaterColumn{});
}

constexpr std::string_view kFlowPond = R"("base": "flat", "params": {"water.soak": 0},
  "water": [{"centre": [0, 0], "size": [6, 6], "level": -0.1, "depth": 0.8}])";

/// A channel down the X axis, 12 m long, with a spring at its head.
std::unique_ptr<engine::Engine> startChannel(const test::TempFolder& folder, const std::string& members) {
  scene::Description description = scene::parseScene(
      R"({"base": "flat", "params": {"water.soak": 0, "snow.displacement": 0.05},
          "springs": [{"at": [-4.5, 0], "flow": 0.06}], )" +
          members + "}",
      {}, engine::parameters());
  description.terrain = test::heightmapOf(folder, ivec2(97), vec2(12), [](vec2 point) {
    return -0.02F * point.x + std::min(0.6F * point.y * point.y, 1.0F) + 0.8F * glm::smoothstep(-5.0F, -6.0F, point.x);
  });
  return std::make_unique<engine::Engine>(test::device(), description);
}

}  // namespace

TEST_CASE("A still pond has no flow, and what runs into it raises its level", "[engine][flow]") {
  const auto engine = test::start(fmt::format("{{{}}}", kFlowPond));
  runScene(*engine, 0.1F);
  CHECK(engine->scene().waters().flow().pages().empty());
  const double before = mappedWater(*engine, 12);
  engine->apply(scene::Pour{{3.1F, 0}, {1, 1}, 0.4F});
  runScene(*engine, 80);
  CHECK(engine->scene().waters().volume() == Approx(0.4).epsilon(0.001));
  CHECK(mappedWater(*engine, 12) == Approx(before + 0.4).epsilon(0.001));
  CHECK(engine->scene().water()[0].level == Approx(-0.1 + 0.4 / (kPi * 9)).margin(0.003));
  CHECK(engine->scene().waters().flow().atRest());
}

TEST_CASE("A trench that is dug from a pond fills to its level", "[engine][flow]") {
  const auto engine = test::start(fmt::format("{{{}}}", kFlowPond));
  const double before = mappedWater(*engine, 12);
  for (int dig = 0; dig < 16; ++dig)
    engine->apply(scene::Heap{{2.5F + 0.25F * static_cast<float>(dig), 0}, 0.4F, -0.12F});
  CHECK(waterOf(*engine, {6, 0}).depth == 0);
  runScene(*engine, 50);
  const float level = engine->scene().water()[0].level;
  CHECK(level < -0.105F);
  CHECK(waterOf(*engine, {6, 0}).depth > 0.15F);
  CHECK(waterOf(*engine, {6, 0}).level == Approx(level).margin(0.01));
  CHECK(mappedWater(*engine, 12) == Approx(before).epsilon(0.001));
}

TEST_CASE("A dam of snow backs a stream up, and is then washed away", "[engine][flow]") {
  const test::TempFolder folder;
  const auto engine =
      startChannel(folder, R"("events": [{"type": "heap", "at": [0, 0], "radius": 0.6, "volume": 0.35}])");
  const scene::Snowpack& snowpack = engine->scene().snowpack();
  float deepest = 0;
  float passed = 0;
  for (int second = 0; second < 45; ++second) {
    runScene(*engine, 1);
    deepest = std::max(deepest, waterOf(*engine, {-1.2F, 0}).depth);
    passed = std::max(passed, waterOf(*engine, {3, 0}).depth);
  }
  CHECK(deepest > 1.7F * waterOf(*engine, {-1.2F, 0}).depth);
  CHECK(passed > 1.15F * waterOf(*engine, {3, 0}).depth);
  CHECK(snowpack.pack().volume() < 0.35 / 2);
}

TEST_CASE("A stream goes round a rock and carries what floats", "[engine][flow]") {
  const test::TempFolder folder;
  const auto engine =
      startChannel(folder, R"("objects": [{"shape": "box", "size": [0.4, 0.6, 0.3], "at": [3, 0], "fixed": true},
    {"shape": "duck", "size": 0.15, "at": [-3, 0]}])");
  runScene(*engine, 16);
  CHECK(waterOf(*engine, {3, 0}).depth == 0);
  CHECK(waterOf(*engine, {3, 0.3F}).velocity.x > 0.3F);
  CHECK(waterOf(*engine, {5, 0}).depth > 0.04F);
  CHECK(engine->scene().objects()[1].transform[3].x > 0);

  const FloatImage velocity = engine->exportMap("water-flow", {}, Region{{-2, -1}, {-1.875F, 1}});
  const FloatImage depth = engine->exportMap("water-depth", {}, Region{{-2, -1}, {-1.875F, 1}});
  float discharge = 0;
  for (int z = 0; z < depth.size.y; ++z) discharge += velocity.at(0, z) * depth.at(0, z) * water::kFlowCell;
  CHECK(discharge == Approx(0.06).epsilon(0.05));
}
