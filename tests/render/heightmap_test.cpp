#include "effects/snow/maps.hpp"
#include "support/heightmaps.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;

namespace {

constexpr ivec2 kPicture{48, 36};

std::unique_ptr<engine::Engine> startOn(const scene::Heightmap& heightmap, const std::string& params = {}) {
  scene::Description description = scene::parseScene(
      fmt::format(R"({{"base": "flat", "params": {{"render.still_samples": 1, "snow.displacement": 0.2,
        "snow.noise_floor": 0, "snow.berm": 0, "snow.crumble": 0 {}}}}})",
                  params),
      {}, engine::parameters());
  description.terrain = heightmap;
  return std::make_unique<engine::Engine>(test::device(), description);
}

/// Points the camera almost straight down at a point, from `distance` metres above it.
void lookDownAt(engine::Engine& engine, vec2 point, float distance, float fov = 20) {
  const vec3 target = atHeight(point, engine.scene().terrain().height(point));
  engine.camera() = {target + vec3(0, distance, 0.01F * distance), target, fov};
}

float depthInMiddle(engine::Engine& engine) { return engine.exportMap("depth", kPicture).at(24, 18); }

float lightInMiddle(engine::Engine& engine) {
  const FloatImage light = engine.exportMap("light", kPicture);
  return (light.at(23, 18) + light.at(24, 18)) / 2;
}

}  // namespace

TEST_CASE("The drawn ground is the heightmap's, and takes prints far from the origin", "[terrain][ground]") {
  const test::TempFolder folder;
  const auto land = [](vec2 p) { return 2500 + 0.03F * p.x + 2 * std::sin(p.y / 20); };
  // The larger map is held in 16 bits on the GPU.
  const ivec2 count = GENERATE(ivec2(1025, 17), ivec2(1281, 1025));
  const auto engine = startOn(test::heightmapOf(folder, count, {3000, 64}, land));
  CHECK(engine->camera().position.y > 2502);

  const FloatImage map = engine->exportMap("ground-height", {}, Region{{1000, -20}, {1010, 20}});
  for (const ivec2 texel : {ivec2(0), ivec2(map.size.x - 1, 0), map.size - 1}) {
    const vec2 point = vec2(1000, -20) + vec2(10, 40) * (vec2(texel) + 0.5F) / vec2(map.size);
    CHECK(map.at(texel.x, texel.y) == Approx(land(point) + 0.2F).margin(0.01).epsilon(0));
  }
  const std::array points{vec2(1400, 20), vec2(-900, -10), vec2(3, 0)};
  for (const vec2 point : points) {
    lookDownAt(*engine, point, 3);
    CHECK(depthInMiddle(*engine) == Approx(3).margin(0.02));
    engine->apply(scene::Stamp{point, "round", 0.6F, 1});
  }
  for (const vec2 point : points) {
    CHECK(test::depthAt(*engine, point) == Approx(0.2).margin(0.005));
    lookDownAt(*engine, point, 3);
    CHECK(depthInMiddle(*engine) == Approx(3.2).margin(0.02));
  }
}

TEST_CASE("A mountain casts its shadow on far ground, and its cliffs are rock", "[terrain][ground]") {
  const test::TempFolder folder;
  // A ridge 200 m high runs along Z. At 20 degrees, a sun in +X throws its shadow 550 m, to x = -150.
  const auto land = [](vec2 p) { return 3000 + std::max(200 - 2 * std::abs(p.x - 400), 0.0F); };
  const auto engine = startOn(test::heightmapOf(folder, {1201, 1025}, {1200, 1000}, land),
                              R"(, "sky.sun_elevation": 20, "sky.sun_direction": 90, "sky.haze": 0)");
  const auto lightAt = [&](vec2 point) {
    // The ground at the foot of the picture is close, so the near cascades end long before its middle.
    engine->camera() = {{point.x, 3030, point.y + 250}, atHeight(point, 3000), 110};
    return lightInMiddle(*engine);
  };
  const float sunlit = lightAt({-220, -200});
  CHECK(lightAt({-105, -200}) < 0.6F * sunlit);
  lookDownAt(*engine, {450, 0}, 20);
  const float cliff = lightInMiddle(*engine);
  lookDownAt(*engine, {560, 0}, 20);
  CHECK(cliff < 0.7F * lightInMiddle(*engine));
}

TEST_CASE("An object darkens the ground beside it on high terrain as on low", "[terrain][ground]") {
  const auto shadeAt = [](float height) {
    const test::TempFolder folder;
    const auto engine = startOn(test::heightmapOf(folder, {2, 2}, {8, 8}, [&](vec2) { return height; }),
                                R"(, "render.shadows": false)");
    lookDownAt(*engine, {1.3F, 0}, 4, 2);
    const float open = lightInMiddle(*engine);
    engine->apply(scene::Put{0, scene::SharedSpec({.shape = "box", .size = 2.0F, .fixed = true})});
    return lightInMiddle(*engine) / open;
  };
  const float low = shadeAt(0);
  CHECK(low < 0.97F);
  CHECK(shadeAt(3000) == Approx(low).margin(0.01));
}
