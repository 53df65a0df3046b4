#include "world/snow/snowpack.hpp"

#include <algorithm>
#include <numeric>

#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/heightmaps.hpp"
#include "world/levels.hpp"

using namespace thaw;

namespace {

/// `flat`, with more members.
std::unique_ptr<engine::Engine> flatWith(const std::string& members) {
  return test::start(R"({"base": "flat", )" + members + "}");
}

const scene::Snowpack& snowpackOf(engine::Engine& engine) { return engine.scene().snowpack(); }

float depthAt(engine::Engine& engine, vec2 point) { return snowpackOf(engine).columnAt(point).depth; }

}  // namespace

TEST_CASE("The ground is drawn at the pack's height, and the maps hold it", "[engine][pack]") {
  const auto engine = flatWith(R"("camera": {"position": [0, 6, 0.001], "target": [0, 0, 0], "fov": 30},
    "events": [{"type": "heap", "at": [0, 0], "radius": 0.4, "volume": 2}])");
  engine->advanceTo(3);
  const FloatImage pack = engine->exportMap("snow-pack", {}, Region{vec2(-3), vec2(3)});
  const double mean =
      std::accumulate(pack.values.begin(), pack.values.end(), 0.0) / static_cast<double>(pack.values.size());
  CHECK((mean - 0.14) * 36 == Approx(2).epsilon(0.001));

  constexpr ivec2 kSize{65, 65};
  const FloatImage depth = engine->exportMap("depth", kSize);
  for (const int column : {32, 40, 50, 64}) {
    const scene::Ray ray = engine->camera().rayThrough({static_cast<float>(column) + 0.5F, 32.5F}, kSize);
    const vec3 seen = ray.origin + ray.direction * (depth.at(column, 32) / -ray.direction.y);
    // Only the drawn surface has lumps and shoulders.
    CHECK(seen.y == Approx(snowpackOf(*engine).columnAt(xz(seen)).top).margin(0.08));
    CHECK(engine->scene().pick(ray, false).value_or(scene::Hit()).point.y == Approx(seen.y).margin(0.08));
  }
}

TEST_CASE("A crate pushes deep snow, but only packs down thin snow or the tutorial's", "[engine][pack]") {
  const auto dragged = [](const std::string& params) {
    auto engine =
        flatWith(R"("objects": [{"shape": "crate", "path": [[-2, 0], [1, 0]], "speed": 2}], "params": )" + params);
    engine->advanceTo(1.6);
    return engine;
  };
  const auto deep = dragged(R"({"snow.displacement": 0.45})");
  CHECK(snowpackOf(*deep).pack().volume() == 0);
  CHECK(depthAt(*deep, {0, 0}) < 0.36F);
  CHECK(depthAt(*deep, {1.1F + deep->scene().objects()[0].sides().z / 2, 0}) > 0.55F);
  CHECK(snowpackOf(*dragged(R"({"snow.displacement": 0.45, "snow.push": 0})")).empty());
  CHECK(snowpackOf(*dragged("{}")).empty());
}

TEST_CASE("A walker climbs a pile, and wades slowly in deep snow", "[engine][pack]") {
  const std::string walker = R"("objects": [{"shape": "walker", "path": [[-2, 0], [9, 0]], "speed": 1}])";
  const auto climbing =
      flatWith(walker + R"(, "events": [{"type": "heap", "at": [0, 0], "radius": 1.4, "volume": 1.5}])");
  climbing->advanceTo(2);
  CHECK(climbing->scene().objects()[0].base > 0.5F);
  const auto wading = flatWith(walker + R"(, "params": {"snow.displacement": 0.6})");
  wading->advanceTo(2);
  const float x = wading->scene().objects()[0].bounds().centre().x;
  CHECK(x > -1.5F);
  CHECK(x < -0.5F);
  CHECK(snowpackOf(*wading).pack().rangeIn({{-2, -1}, {0, 1}}).value_or(vec2(0)).x < -0.15F);
}

TEST_CASE("A carried shovel and a plough clear a way down to the soil", "[engine][pack]") {
  const std::string objects = GENERATE(
      R"([{"name": "a", "shape": "walker", "path": [[-3, 0], [9, 0]], "speed": 1.5}, {"shape": "shovel", "from": "a"}])",
      R"([{"shape": "plough", "path": [[-3, 0], [9, 0]], "speed": 1.5}])");
  const auto engine = flatWith(R"("params": {"snow.texel_size": 0.08}, "objects": )" + objects);
  engine->advanceTo(2.5);
  CHECK(snowpackOf(*engine).pack().volume() == 0);
  CHECK(depthAt(*engine, {0, 0}) < 0.02F);
  CHECK(snowpackOf(*engine).pack().rangeIn({{-1, -2}, {1, 2}}).value_or(vec2(0)).y > 0.08F);
}

TEST_CASE("A snowball gains the mass that the ground loses, and sticks on another", "[engine][pack]") {
  const auto engine = flatWith(R"("objects": [{"shape": "snowball", "size": 0.5, "path": [[-4, 0], [0, 0]], "speed": 2},
    {"shape": "snowball", "size": 0.4, "at": [0, 2]}], "events": [{"time": 2.2, "type": "drag", "object": 1, "point": [0, 0]}])");
  const auto volumeOf = [&](std::size_t index) {
    const vec3 sides = engine->scene().objects()[index].sides();
    return kPi / 6 * sides.x * sides.y * sides.z;
  };
  const float before = volumeOf(0);
  engine->advanceTo(2.1);
  CHECK(depthAt(*engine, {-1, 0}) < 0.01F);
  CHECK(300 * (volumeOf(0) - before) == Approx(-200 * snowpackOf(*engine).pack().volume()).epsilon(0.001));
  engine->advanceTo(4);
  const scene::Object& top = engine->scene().objects()[1];
  CHECK(glm::distance(xz(top.bounds().centre()), xz(engine->scene().objects()[0].bounds().centre())) < 0.05F);
  CHECK(top.base > engine->scene().objects()[0].base + 0.8F * engine->scene().objects()[0].sides().y);
  engine->apply(scene::Remove{0});
  engine->advanceTo(5);
  CHECK(engine->scene().objects()[0].base < 0.1F);
}

TEST_CASE("Cover that is shed lands round its object, all of it", "[engine][pack]") {
  const auto engine = flatWith(R"("params": {"toon.snow_amount": 1, "toon.snow_thickness": 0.2},
    "objects": [{"shape": "box", "size": [3, 1.5, 2], "fixed": true}], "events": [{"type": "cover", "command": "shed", "object": 0}])");
  engine->advanceTo(2.5);
  CHECK(engine->coverAmount() == 0.0F);
  // The box's edges are bevelled.
  CHECK(snowpackOf(*engine).pack().volume() == Approx(3 * 2 * 0.2).epsilon(0.12));
  CHECK(snowpackOf(*engine).liftAt({0, 0}) == 0);
  CHECK(snowpackOf(*engine).liftAt({0, 1.4F}) > 0.05F);
}

TEST_CASE("A tree that is run into drops its snow", "[engine][pack]") {
  const auto engine = flatWith(R"("params": {"toon.snow_amount": 1},
    "objects": [{"shape": "pine"}, {"shape": "walker", "at": [-1.5, 0]}], "events": [{"type": "steer", "object": 1, "velocity": [3, 0]}])");
  engine->advanceTo(2.5);
  CHECK(snowpackOf(*engine).pack().volume() > 0.1);
}

TEST_CASE("Snow falls only where the sky reaches", "[engine][pack]") {
  const auto engine = flatWith(R"("params": {"weather.snowfall": 1, "weather.time_lapse": 18000},
    "objects": [{"shape": "box", "size": [4, 0.2, 4], "position": [0, 2, 0]}, {"shape": "pine", "at": [10, 0]}])");
  engine->advanceTo(1);
  const float open = depthAt(*engine, {0, 8}) - 0.14F;
  CHECK(open == Approx(5 * 0.04).epsilon(0.2));
  CHECK(depthAt(*engine, {0, 0}) == Approx(0.14).margin(0.1 * open));
  CHECK(depthAt(*engine, {10.4F, 0}) - 0.14F < open / 3);
}

TEST_CASE("The maps show a pit in a pond's bank, and the snow that is put into it", "[engine][pack]") {
  const auto engine = flatWith(R"("water": [{"centre": [8, 0], "size": [4, 4], "level": -1}])");
  const auto mapped = [&](const char* map) {
    return engine->exportMap(map, {}, Region{vec2(-0.03F), vec2(0.03F)}).values.at(0);
  };
  const auto netVolume = [&] {
    const FloatImage map = engine->exportMap("snow-pack", {}, Region{vec2(-2), vec2(2)});
    return std::accumulate(map.values.begin(), map.values.end(), 0.0) * 16 / static_cast<double>(map.values.size());
  };
  const float soil = mapped("ground-height") - mapped("snow-pack");
  engine->apply(scene::Heap{{0, 0}, 1, -0.8F});
  const float floor = mapped("ground-height");
  CHECK(floor < soil - 0.3F);
  CHECK(mapped("snow-pack") == Approx(0).margin(0.002));

  const double before = netVolume();
  engine->apply(scene::Heap{{0, 0}, 0.4F, 0.05F});
  CHECK(mapped("ground-height") < soil);
  CHECK(mapped("snow-pack") > 0.05F);
  CHECK(mapped("snow-pack") == Approx(mapped("ground-height") - floor).margin(0.02));
  CHECK(netVolume() - before == Approx(0.05).epsilon(0.1));

  const float depth = mapped("snow-pack");
  engine->apply(engine->scene().snowpack().save());
  CHECK(mapped("snow-pack") == depth);
}

TEST_CASE("Snowfall fills a shovelled path faster than it raises the field", "[engine][pack]") {
  const auto engine = flatWith(R"("params": {"weather.snowfall": 1, "weather.time_lapse": 18000},
    "events": [{"type": "shovel", "from": [-2, 0], "to": [2, 0], "radius": 0.4}])");
  CHECK(depthAt(*engine, {0, 0}) < 0.01F);
  engine->advanceTo(1);
  // 20 cm have fallen, which leaves 1/e of a hole.
  CHECK(depthAt(*engine, {0, 8}) - depthAt(*engine, {0, 0}) == Approx(0.14 / std::exp(1)).margin(0.015));
}

TEST_CASE("A level's snow is piled, grows where the sky reaches, and drifts behind the level's wall",
          "[engine][pack]") {
  scene::Description level =
      test::levelOf({test::groundSlab({-20, 0, -20}, {20, 1, 20}), test::groundSlab({-6, 1, -0.2F}, {6, 2, 0.2F})});
  level.params = {{"weather.wind_direction", 0.0F}, {"weather.time_lapse", 36000.0F}};
  engine::Engine engine(test::device(), level);
  const float open = depthAt(engine, {15, -15});
  CHECK(depthAt(engine, {0, 2}) > open + 0.03F);

  engine.apply(scene::Heap{{-12, -12}, 0.5F, 0.5F});
  engine.apply(scene::Set{{{"weather.snowfall", 1.0F}}});
  engine.advanceTo(0.5);
  CHECK(snowpackOf(engine).pack().volume() == Approx(0.5).epsilon(0.001));
  CHECK(snowpackOf(engine).columnAt({-12, -12}).top > 1 + open + 0.5F);
  CHECK(depthAt(engine, {15, -15}) - open == Approx(5 * 0.04).epsilon(0.3));

  engine.apply(scene::Set{{{"weather.snowfall", 0.0F}, {"weather.wind_speed", 12.0F}}});
  engine.advanceTo(1.2);
  CHECK(depthAt(engine, {0, 5}) > depthAt(engine, {0, -5}) + 0.15F);
}

TEST_CASE("On a large heightmap the drifts follow the camera, and catch up with the weather", "[engine][pack]") {
  const test::TempFolder folder;
  scene::Description description;
  description.terrain = test::heightmapOf(folder, ivec2(65), vec2(1000), [](vec2 point) { return 0.01F * point.x; });
  description.objects = {{.shape = "box", .size = vec3(8, 1, 0.3F), .at = vec2(300, 0), .fixed = true}};
  description.camera = {{0, 5, 9}, {0, 0, 0}};
  description.params = {{"weather.wind_direction", 0.0F}, {"weather.snowfall", 1.0F}, {"weather.time_lapse", 36000.0F}};
  engine::Engine engine(test::device(), description);
  engine.advanceTo(0.4);
  engine.apply(scene::Set{{{"weather.snowfall", 0.0F}}});
  engine.advanceTo(0.7);
  const float fallen = snowpackOf(engine).liftAt({0, -20});
  CHECK(fallen == Approx(4 * 0.04).epsilon(0.1));

  engine.camera() = {{300, 8, 9}, {300, 3, 0}};
  engine.advanceTo(1.1);
  CHECK(snowpackOf(engine).liftAt({300, -20}) == Approx(fallen).margin(0.005));
  CHECK(snowpackOf(engine).liftAt({300, 2}) > fallen + 0.03F);
}
