// Foam at shores, round objects, in trails and on crests.
#include "render/water/interaction.hpp"
#include "render/water/shots.hpp"

using namespace thaw;
using namespace thaw::test::shots;

TEST_CASE("Wakes and foam are the same at any frame rate", "[water]") {
  const auto maps = [](double fps) {
    const Engine engine = pool(R"("water.resolution": 256)",
                               R"("objects": [{"shape": "sphere", "size": 1, "path": [[-2, 0], [5, 0]], "speed": 3}])");
    test::play(*engine, 1, fps);
    return std::pair(engine->exportMap("water-height", kSize), engine->exportMap("water-foam", kSize));
  };
  const auto [height, foam] = maps(60);
  REQUIRE(largest(height) > 0.01F);
  REQUIRE(largest(foam) > 0.1F);
  for (const double fps : {15.0, 144.0}) {
    const auto [otherHeight, otherFoam] = maps(fps);
    CHECK((otherHeight.values == height.values));
    CHECK((otherFoam.values == foam.values));
  }
}

TEST_CASE("Shore foam is as wide from any angle, and needs no disturbance", "[water]") {
  const Engine engine = pond(kPlainFoam);
  float shore = 0;
  while (engine->scene().terrain().height({0, -shore}) < 0) shore += 0.01F;
  const vec3 edge(0, 0, -shore);
  for (const vec3 offset : {vec3(0, 4, 0.1F), vec3(0, 1, 3), vec3(3, 1.2F, 1), vec3(0, 2, -2)}) {
    engine->camera() = {edge + offset, edge};
    CHECK(Shot(engine, "foam-mask").along(edge, edge + vec3(0, 0, 1.5F)) == Approx(0.3).margin(0.06));
  }
}

TEST_CASE("What stands in the water has a collar, and what hovers has none", "[water]") {
  const auto cubeAt = [](float height) {
    return pool(kPlainFoam + R"(, "toon.snow_amount": 0, "toon.outline_width": 0.01)",
                fmt::format(R"("objects": [{{"shape": "box", "size": 1, "position": [0, {}, 0]}}])", height));
  };
  const Engine standing = cubeAt(0);
  const Engine hovering = cubeAt(0.55F);
  for (const vec3 eye : {vec3(0.6F, 5, 0.1F), vec3(0.6F, 0.6F, 4), vec3(4, 1.5F, 1), vec3(2, 2, -3)}) {
    standing->camera() = hovering->camera() = {eye, vec3(0)};
    CHECK(Shot(standing, "foam-mask").along({0.5F, 0, 0}, {1.5F, 0, 0}) == Approx(0.3).margin(0.06));
    CHECK(largest(Shot(hovering, "foam-mask").image) == 0);
  }
}

TEST_CASE("The tutorial's foam is linear in depth, and raw depth is not", "[water]") {
  const Engine engine =
      pool(kPlainFoam, R"("objects": [{"shape": "box", "size": [30, 1, 30], "position": [0, -1.1, 0]}])");
  const auto foamFrom = [&](float height) {
    engine->camera() = {{0, height, 0.01F}, vec3(0)};
    return Shot(engine, "foam-mask").valueAt(vec3(0));
  };
  set(engine, "water.foam_measure", std::string("linear-depth"));
  CHECK(foamFrom(2) + foamFrom(15) == 0);
  set(engine, "water.foam_distance", 0.9F);  // The slab is 0.6 m down.
  CHECK(foamFrom(2) + foamFrom(15) == Approx(2));
  set(engine, "water.foam_measure", std::string("raw-depth"));
  CHECK(foamFrom(2) == 0);
  CHECK(foamFrom(15) == Approx(1));
}

TEST_CASE("The blur's hump carries thin foam, round a boat too", "[water]") {
  const Engine engine = test::start(R"({"base": "recipe-water", "remove": ["ball", "block", "post"], "preroll": 2,
      "objects": [{"shape": "boat", "path": [[-2.5, 0], [3, 0]], "speed": 1.5}],
      "camera": {"position": [0, 7, 0.01], "target": [0, 0, 0]}})");
  REQUIRE(largest(engine->exportMap("water-height", kSize)) > 0.05F);
  const Shot foam(engine, "foam-mask");
  const float across = foam.along({-1.4F, -0.3F, -1.5F}, {-1.4F, -0.3F, 1.5F});
  CHECK(across > 0.01F);
  CHECK(across < 0.5F);
  CHECK(foam.along({0.5F, -0.3F, -1.5F}, {0.5F, -0.3F, 1.5F}) < 0.5F);
}

TEST_CASE("Trail foam adds to contact foam", "[water]") {
  // Calm water is drawn with 16 cells. With the same mesh in both pictures, they round alike.
  const Engine engine = pond(kPlainFoam + R"(, "water.wave_height": 0, "water.trail_foam": 3, "water.grid": 16)");
  engine->camera() = {{0, 20, 0.01F}, vec3(0)};
  const Shot before(engine, "foam-mask");
  engine->apply(scene::Splash{{0, 0}, 0.6F, 1});
  engine->step();
  const Shot after(engine, "foam-mask");
  CHECK(countPixels([&](ivec2 p) { return before.image.at(p.x, p.y) > 0.5F; }) > 500);
  float greatestLoss = 0;
  for (std::size_t i = 0; i < before.image.values.size(); ++i)
    greatestLoss = std::max(greatestLoss, before.image.values[i] - after.image.values[i]);
  CHECK(greatestLoss == 0);
  CHECK(before.valueAt(vec3(0)) == 0);
  CHECK(after.valueAt(vec3(0)) > 0.9F);
}
