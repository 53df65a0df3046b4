// Where snow lies on a level.
#include "base/noise.hpp"
#include "support/catch.hpp"
#include "world/level/level_snow.hpp"
#include "world/levels.hpp"
#include "world/scene/scene.hpp"

using namespace thaw;
using test::groundSlab;
using test::levelOf;

scene::Description test::levelOf(std::vector<scene::ObjectSpec> objects, scene::Landscape terrain) {
  io::Model cube;
  for (int face = 0; face < 6; ++face) {
    const mat3 axes(1);
    const vec3 normal = axes[face % 3] * (face < 3 ? 1.0F : -1.0F);
    const vec3 across = axes[(face + 1) % 3];
    const auto first = static_cast<std::uint32_t>(cube.mesh.vertices.size());
    for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)})
      cube.mesh.vertices.push_back({normal + across * corner.x + glm::cross(normal, across) * corner.y, normal});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) cube.mesh.indices.push_back(first + corner);
  }
  finishMesh(cube.mesh);
  scene::Description description;
  description.terrain = terrain;
  description.objects = std::move(objects);
  description.models["slab"] = std::make_shared<const io::Model>(std::move(cube));
  return description;
}

TEST_CASE("Snow lies on a level's top, thins at its edge, and is absent under a roof and on a cliff", "[level]") {
  const scene::Scene scene(levelOf({groundSlab({1, 0, 1}, {7, 1, 7}), groundSlab({4, 3, 4}, {6, 3.2F, 6}),
                                    groundSlab({1.5F, 2.9F, 4}, {3.5F, 3, 6}, {65, 0, 0})}));
  CHECK(scene.snowShareAt({3, 1, 2}) == Approx(1).margin(0.01));
  CHECK(scene.snowShareAt({5, 3.2F, 5}) == Approx(1).margin(0.01));
  CHECK(scene.snowShareAt({5, 1, 5}) == 0);
  CHECK(scene.snowShareAt({0.5F, 1, 2}) == 0);
  const float nearEdge = scene.snowShareAt({1.03F, 1, 2});
  CHECK((nearEdge > 0.1F && nearEdge < 0.7F));
  CHECK(scene.snowShareAt({2.5F, scene.levelSnow().topAt({2.5F, 5}).value_or(1), 5}) == 0);
}

TEST_CASE("Snow banks against a wall, and lies on under a rail and across the gap between two planks", "[level]") {
  const scene::Scene scene(levelOf({groundSlab({1, 0, 1}, {4, 1, 7}), groundSlab({4.07F, 0, 1}, {7, 1, 7}),
                                    groundSlab({1, 1, 6}, {7, 3, 7}), groundSlab({1, 2, 3}, {7, 2.1F, 3.08F})}));
  CHECK(scene.snowShareAt({2.5F, 1, 5.95F}) > 1);
  CHECK(scene.snowShareAt({2.5F, 1, 3.04F}) == Approx(1).margin(0.01));
  CHECK(scene.snowShareAt({4.03F, 1, 2}) == Approx(1).margin(0.01));
}

TEST_CASE("A bevel between two tiles leaves no hole in the snow", "[level]") {
  // The bevel leans at 70°, and a row of texels falls on it, a centimetre below the tiles.
  const scene::Scene scene(levelOf({groundSlab({1, 0, 1}, {7, 1, 4.02F}), groundSlab({1, 0, 4.04F}, {7, 1, 7}),
                                    groundSlab({1, 0.9895F, 4.021F}, {7, 0.9905F, 4.041F}, {70, 0, 0})}));
  CHECK(scene.snowShareAt({4, 1, 4.03125F}) == Approx(1).margin(0.01));
}

TEST_CASE("The pieces of a kit join, however the kit is turned and placed", "[level]") {
  Random random(GENERATE(1, 2, 3));
  const float degrees = random.around(180);
  const vec2 ahead = headingVector(glm::radians(degrees));
  const vec3 middle(8 + random.around(1), random.around(5), random.around(1));  // Near where four pages meet.
  const auto at = [&](vec2 local) { return middle + atHeight(vec2(ahead.y, -ahead.x) * local.x + ahead * local.y, 0); };
  std::vector<scene::ObjectSpec> tiles;
  for (const vec2 tile : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)})
    tiles.push_back(groundSlab(at(tile) - vec3(1, 0.3F, 1), at(tile) + vec3(1, 0, 1), {0, degrees, 0}));
  const scene::Scene scene(levelOf(tiles));
  float worst = 0;
  for (int i = 0; i < 300; ++i) {
    const vec2 onSeam(random.around(1.5F), random.around(0.05F));
    const vec2 point = xz(at(i % 2 == 0 ? onSeam : vec2(onSeam.y, onSeam.x)));
    worst = std::max(worst, std::abs(scene.levelSnow().surfaceAt(point, 0.2F).value_or(99) - middle.y - 0.2F));
  }
  CHECK(worst < 0.002F);
}

TEST_CASE("Moving a piece makes only the pages round it again, and gives what a fresh start does", "[level]") {
  const scene::ObjectSpec floor = groundSlab({1, 0, 1}, {23, 1, 7});
  const scene::ObjectSpec moved = groundSlab({3, 1, 3}, {5, 2, 5}, {0, 30, 0});
  scene::Scene scene(levelOf({floor, groundSlab({7, 1, 2}, {9, 2, 4})}));
  const scene::LevelSnow::Pages before = scene.levelSnow().pages();
  scene.put(moved, 1);
  CHECK(scene.levelSnow().pages().at({2, 0}) == before.at({2, 0}));
  const scene::Scene fresh(levelOf({floor, moved}));
  Random random(1);
  int unlike = 0;
  for (int i = 0; i < 1000; ++i) {
    const vec2 point(random.between(0, 12), random.between(0, 8));
    unlike += scene.levelSnow().surfaceAt(point, 1) != fresh.levelSnow().surfaceAt(point, 1) ? 1 : 0;
  }
  CHECK(unlike == 0);
  scene.remove(0);
  scene.remove(1);
  CHECK(scene.levelSnow().empty());
}

TEST_CASE("A level keeps the snow off the terrain under it, unless it is buried", "[level]") {
  const scene::Scene scene(
      levelOf({groundSlab({1, 2, 1}, {3, 2.2F, 7}), groundSlab({4, -3, 1}, {7, -1, 7})}, scene::Landscape::Flat));
  CHECK(scene.snowShareAt({2, 0, 4}) == 0);
  CHECK(scene.snowShareAt({0.8F, 0, 4}) == Approx(1));
  CHECK(scene.snowShareAt({5.5F, 0, 4}) == Approx(1));
  CHECK(scene.snowShareAt({5.5F, -1, 4}) == 0);
}

TEST_CASE("A level that is kilometres wide has a bounded number of pages", "[level]") {
  const scene::Scene scene(levelOf({groundSlab({-3000, 0, 10}, {3000, 1, 200})}));
  CHECK(scene.levelSnow().pages().size() < 600);
  CHECK(scene.snowShareAt({2000, 1, 100}) == Approx(1).margin(0.01));
}
