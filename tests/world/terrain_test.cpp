#include "base/noise.hpp"
#include "support/catch.hpp"
#include "world/scene/scene.hpp"

using namespace thaw;

TEST_CASE("Ponds that lie close together each hold water", "[scene]") {
  const scene::Scene scene({.terrain = GENERATE(scene::Landscape::Flat, scene::Landscape::Valley),
                            .water = {{{-4, 0}, {6, 6}, -0.2F, 1}, {{4, 0}, {6, 6}, -0.1F, 1}}});
  for (const scene::WaterBody& pond : scene.water()) {
    CHECK(scene.bodyAt(pond.centre) == &pond);
    CHECK(scene.terrain().height(pond.centre) == Approx(pond.level - pond.depth).margin(0.15));
  }
  CHECK(scene.bodyAt({0, 0}) == nullptr);
}

TEST_CASE("The terrain stays within its stated extremes, and rays land on it", "[scene][property]") {
  const scene::Terrain terrain(scene::Landscape::Valley, {});
  Random random(9);
  for (int round = 0; round < 300; ++round) {
    const float size = std::exp2(random.between(-2, 9));
    const vec2 corner(random.around(3 * size), random.around(3 * size));
    const vec2 point = corner + vec2(random.between(0, size), random.between(0, size));
    const scene::Terrain::Extremes extremes = terrain.extremes(corner, corner + size);
    const scene::Terrain::Sample ground = terrain.at(point);
    CHECK(ground.height >= extremes.lowest - 1e-3F);
    CHECK(ground.height <= extremes.highest + 1e-3F);
    CHECK(glm::length(ground.slope) <= extremes.steepest + 1e-3F);
    const vec3 hit = terrain.hit({atHeight(point, ground.height + 2), {0, -1, 0}}).value_or(vec3(1e9F));
    CHECK(hit.y == Approx(ground.height).margin(1e-3));
  }
}
