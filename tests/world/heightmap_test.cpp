#include "base/error.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "support/catch.hpp"
#include "support/heightmaps.hpp"
#include "world/files/assets.hpp"
#include "world/terrain/height_filters.hpp"
#include "world/terrain/ponds.hpp"

using namespace thaw;

namespace {

float hills(vec2 point) { return 900 + 6 * std::sin(point.x / 19) * std::cos(point.y / 23) + 0.05F * point.x; }

}  // namespace

TEST_CASE("A heightmap gives the bare ground, as exactly at its corners as at its middle", "[terrain][property]") {
  const test::TempFolder folder;
  const vec2 size(300, 120);
  scene::Terrain terrain(test::heightmapOf(folder, {151, 81}, size, hills), {});
  terrain.setSnowDepth(0.4F);
  Random random(1);
  for (int i = 0; i < 400; ++i) {
    const vec2 point =
        size / 2.0F * (i < 4 ? vec2(i % 2, i / 2) * 2.0F - 1.0F : vec2(random.around(1), random.around(1)));
    REQUIRE(terrain.bareHeight(point) == Approx(hills(point)).margin(0.012).epsilon(0));
    REQUIRE(terrain.height(point) - terrain.bareHeight(point) == Approx(0.4).margin(1e-3));
  }
  // The land carries on past the edge with no step, and stays hilly out to the horizon.
  for (float z = -60; z <= 60; z += 7) CHECK(std::abs(terrain.height({151, z}) - terrain.height({150, z})) < 0.5F);
  const scene::Extremes far = terrain.extremes({1000, -1000}, {3000, 1000});
  CHECK(far.lowest > 880);
  CHECK(far.highest - far.lowest > 10);
}

TEST_CASE("Snow thins on steep ground, and rays do not jump a thin wall", "[terrain][property]") {
  const test::TempFolder folder;
  // The slope at x is x / 20, and a wall one sample thick stands at x = -30.
  const auto land = [](vec2 p) { return p.x > 0 ? p.x * p.x / 40 : std::abs(p.x + 30) < 0.1F ? 20.0F : 0.0F; };
  scene::Terrain terrain(test::heightmapOf(folder, {161, 9}, {80, 8}, land), {});
  terrain.setSnowDepth(0.3F);
  CHECK(terrain.at({10, 0}).cover == 1);
  CHECK(terrain.at({19, 0}).cover == Approx(0.5).margin(0.02));
  CHECK(terrain.at({30, 0}).cover == 0);
  CHECK(terrain.height({30, 0}) == Approx(22.5).margin(0.01));
  CHECK(terrain.hit({{10, 12, 0}, {-1, 0, 0}}).value_or(vec3(0)).x == Approx(-29.75).margin(0.25));
  Random random(2);
  for (int round = 0; round < 500; ++round) {
    const float side = std::exp2(random.between(-2, 7));
    const vec2 corner(random.around(60), random.around(20));
    const scene::Extremes range = terrain.extremes(corner, corner + side);
    const scene::Terrain::Sample ground = terrain.at(corner + vec2(random.between(0, side), random.between(0, side)));
    REQUIRE(ground.height == Approx(std::clamp(ground.height, range.lowest, range.highest)).margin(1e-3));
    REQUIRE(glm::length(ground.slope) <= range.steepest + 1e-3F);
  }
}

TEST_CASE("Terraces of any width are smoothed away, and a cliff stays", "[terrain][property]") {
  const float stepsPerSample = GENERATE(0.02F, 0.07F, 0.3F, 0.8F);
  CAPTURE(stepsPerSample);
  const auto ramp = [&](vec2 p) { return stepsPerSample * (0.8F * p.x + 0.6F * p.y); };
  FloatImage heights = test::sampled({300, 257}, {299, 256}, [&](vec2 p) { return std::round(ramp(p)); });
  scene::removeTerraces(heights, 1);
  float worst = 0;
  for (int y = 0; y < 257; ++y) {
    for (int x = 1; x < 300; ++x)
      worst = std::max(worst, std::abs((heights.at(x, y) - heights.at(x - 1, y)) / (0.8F * stepsPerSample) - 1));
  }
  CHECK(worst < 0.6F);  // As rounded, the slope is 0 on a terrace, and up to 60 times too steep at its edge.

  FloatImage cliff = test::sampled({64, 64}, {63, 63}, [](vec2 p) { return p.x > 0 ? 40.0F : 0.0F; });
  const FloatImage before = cliff;
  scene::removeTerraces(cliff, 1);
  for (int x = 0; x < 64; ++x) REQUIRE(cliff.at(x, 30) == Approx(before.at(x, 30)).margin(0.5));
}

TEST_CASE("An 8-bit heightmap with no settings becomes smooth hill country", "[terrain]") {
  const test::TempFolder folder;
  Image image{{201, 101}};
  for (int i = 0; i < 201 * 101; ++i)
    image.values.insert(image.values.end(), 4, static_cast<std::uint8_t>(i % 201 / 8));
  io::writePng(folder / "ramp.png", image);
  const scene::Terrain terrain(scene::Heightmap{io::textFromPath(folder / "ramp.png")}, {});
  const auto& filled = std::get<scene::Heightmap>(terrain.spec());
  CHECK(filled.size == vec2(200, 100));
  const float slope = filled.height.value_or(vec2(0)).y / 255 / 8;
  CHECK(slope > 0.02F);
  for (float x = -80; x < 80; x += 0.7F) REQUIRE(terrain.at({x, 3}).slope.x == Approx(slope).epsilon(0.15));
}

TEST_CASE("NaN and no-data samples are filled from their neighbours, with a warning", "[terrain][fault]") {
  const test::TempFolder folder;
  const float noData = GENERATE(NAN, INFINITY, -9999.0F, -32768.0F, -3.4e38F);
  const auto holed = [&](vec2 p) { return glm::distance(p, vec2(3, 2)) < 4 ? noData : 50 + 0.1F * p.x; };
  const scene::Terrain terrain(test::heightmapOf(folder, {33, 33}, {32, 32}, holed), {});
  for (float x = -16; x <= 16; ++x) REQUIRE(terrain.height({x, 2}) == Approx(50 + 0.1F * x).margin(0.1));
  REQUIRE(terrain.land().warnings.size() == 1);
  CHECK(test::mentions(terrain.land().warnings[0], "45 of its samples"));

  const test::TempFolder other;
  const scene::Heightmap blank = test::heightmapOf(other, {4, 4}, {3, 3}, [&](vec2) { return noData; });
  CHECK(test::mentions(test::messageOf<BadInput>([&] { scene::landOf(blank); }), "every sample is NaN or a no-data"));
}

TEST_CASE("A pond has a smooth shore wherever it lies, and other water shares the land", "[terrain]") {
  const test::TempFolder folder;
  const scene::TerrainSpec spec = GENERATE(true, false)
                                      ? scene::TerrainSpec(scene::Landscape::Rolling)
                                      : test::heightmapOf(folder, {1025, 3}, {4000, 600}, [](vec2) { return 12.0F; });
  const scene::Terrain dry(spec, {});
  scene::WaterBody pond{.centre{700, -250}, .size{14, 10}};
  pond.level = dry.height(pond.centre) - 0.3F;
  const scene::Terrain wet = dry.withWater({pond});
  CHECK(&wet.land() == &dry.land());
  CHECK(wet.height(pond.centre + 40.0F) == Approx(dry.height(pond.centre + 40.0F)).margin(1e-4));
  for (int i = 0; i < 60; ++i) {
    vec2 point = pond.centre;
    while (wet.height(point) < pond.level) point += 0.01F * headingVector(0.1F * static_cast<float>(i));
    REQUIRE(std::abs(scene::shoreDistance(pond, point)) < 0.1F);
  }
}

TEST_CASE("A heightmap is one of a scene's assets, and a missing one costs only itself", "[terrain][fault]") {
  const scene::Description scene{.terrain = scene::Heightmap{"no such hills.png"}, .objects = {{.shape = "box"}}};
  const std::set<scene::Asset> missing = scene::missingAssetsOf(scene, engine::parameters());
  CHECK(missing == std::set<scene::Asset>{{"no such hills.png", scene::Asset::Kind::Heightmap}});
  const scene::Description rest = scene::withoutAssets(scene, missing);
  CHECK(rest.terrain == scene::TerrainSpec(scene::Landscape::Flat));
  CHECK(rest.objects == scene.objects);
}
