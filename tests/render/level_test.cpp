// How a level and its snow are drawn.
#include <map>

#include "base/noise.hpp"
#include "render/level/clusters.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "world/levels.hpp"

using namespace thaw;
using test::groundSlab;

namespace {

constexpr float kLevelSnowDepth = 0.2F;
constexpr int kLevelPictureSide = 64;

/// Smooth snow, seen from straight above (4, 4), from a height of 4 m.
scene::Description seenFromAbove(std::vector<scene::ObjectSpec> objects,
                                 scene::Landscape terrain = scene::Landscape::None) {
  scene::Description description = test::levelOf(std::move(objects), terrain);
  description.camera = {{4, 4, 4}, {4, 0, 4}};
  description.params = {{"snow.displacement", kLevelSnowDepth}, {"render.still_samples", 1}, {"snow.mesh_edge", 2.0F}};
  for (const char* key : {"snow.noise_floor", "snow.berm", "snow.crumble", "snow.ridges", "snow.grain", "snow.glints"})
    description.params[key] = 0.0F;
  return description;
}

float heightInMiddle(engine::Engine& engine) {
  const FloatImage metres = engine.exportMap("depth", ivec2(kLevelPictureSide));
  return engine.camera().position.y - metres.at(kLevelPictureSide / 2, kLevelPictureSide / 2);
}

}  // namespace

TEST_CASE("A level's snow is as thick as the parameter says, and a press sinks it to the level", "[level]") {
  engine::Engine engine(test::device(), seenFromAbove({groundSlab({1, 0, 1}, {7, 1, 7})}));
  CHECK(heightInMiddle(engine) == Approx(1 + kLevelSnowDepth).margin(0.005));
  CHECK(engine.exportMap("ground-height", {}, Region{vec2(3.9F), vec2(4.1F)}).values.at(0) ==
        Approx(1 + kLevelSnowDepth).margin(0.002));
  engine.apply(scene::Set{{{"snow.displacement", 0.5F}}});
  CHECK(heightInMiddle(engine) == Approx(1.5).margin(0.005));
  engine.apply(scene::Stamp{{4, 4}, "round", 1, 0.6F});
  CHECK(heightInMiddle(engine) == Approx(1.2).margin(0.01));
  CHECK(engine.exportMap("snow-depth", {}, Region{vec2(3.99F), vec2(4.01F)}).values.at(0) == Approx(0.3).margin(0.005));
}

TEST_CASE("The snow on a kit is lit as the terrain's is, with no seam at any depth", "[level]") {
  scene::Description kit = seenFromAbove({groundSlab({0, -1, 0}, {4, 0, 8}), groundSlab({4, -1, 0}, {8, 0, 8})});
  scene::Description terrain = seenFromAbove({}, scene::Landscape::Flat);
  kit.params["snow.displacement"] = GENERATE(kLevelSnowDepth, 0.0F);
  kit.params["toon.outline_width"] = 0.04F;
  kit.camera = terrain.camera = {{2, 2.5F, 4}, {4, 0, 4}, 30};
  const FloatImage level = engine::Engine(test::device(), kit).linearPicture(ivec2(kLevelPictureSide));
  const FloatImage plain = engine::Engine(test::device(), terrain).linearPicture(ivec2(kLevelPictureSide));
  float worst = 0;
  for (std::size_t i = 0; i < level.values.size(); ++i)
    worst = std::max(worst, std::abs(level.values[i] / plain.values[i] - 1));
  CHECK(worst < 0.02F);
}

TEST_CASE("The terrain's snow does not come up through a floor under a roof", "[level]") {
  scene::Description house = seenFromAbove(
      {groundSlab({1, -1, 1}, {7, -0.05F, 7}), groundSlab({1, 5, 1}, {7, 5.2F, 7})}, scene::Landscape::Flat);
  engine::Engine engine(test::device(), house);
  CHECK(heightInMiddle(engine) == Approx(-0.05).margin(0.002));
  engine.apply(scene::Remove{0});
  CHECK(heightInMiddle(engine) == Approx(-kLevelSnowDepth).margin(0.002));
}

TEST_CASE("What crosses a bridge marks its deck, and what passes beneath does not", "[level]") {
  const std::string shape = GENERATE("walker", "crate");
  const bool onDeck = GENERATE(true, false);
  scene::ObjectSpec mover{.shape = shape, .path = {{4, 1}, {4, 7}}, .speed = 2};
  if (onDeck) mover = {.shape = shape, .position = vec3(1.5F, 4.2F, 4), .path = {{1.5F, 4}, {6.5F, 4}}, .speed = 2};
  scene::Description description =
      seenFromAbove({groundSlab({0, -1, 0}, {8, 0, 8}), groundSlab({0.5F, 3, 3}, {7.5F, 3.2F, 5}), mover});
  description.preroll = 3;
  engine::Engine engine(test::device(), description);
  const auto deepest = [&](vec2 min, vec2 max) {
    return std::ranges::max(engine.exportMap("snow-depth", {}, Region{min, max}).values);
  };
  CHECK((deepest({3, 3.3F}, {5, 4.7F}) > 0.05F) == onDeck);
  CHECK((deepest({3, 1}, {5, 2.5F}) > 0.05F) == !onDeck);
}

TEST_CASE("Any choice of a level's clusters is a surface with no crack, and a far one is small", "[level]") {
  constexpr std::uint32_t kSide = 100;
  Mesh mesh;
  for (std::uint32_t i = 0; i < kSide * kSide; ++i) {
    const vec2 point(i % kSide, i / kSide);
    mesh.vertices.push_back({atHeight(point, noise(point / 20.0F))});
    if (i % kSide + 1 < kSide && i / kSide + 1 < kSide)
      mesh.indices.insert(mesh.indices.end(), {i, i + kSide, i + 1, i + 1, i + kSide, i + kSide + 1});
  }
  mesh.parts = {{0, static_cast<std::uint32_t>(mesh.indices.size())}};
  std::vector<std::uint32_t> indices;
  const render::Cluster root = render::makeClusters(mesh, indices);
  for (const float distance : {0.0F, 30.0F, 3000.0F}) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;  // Inside the surface, each runs both ways.
    std::size_t corners = 0;
    const auto allowedError = [&](const Box& box) { return 0.003F * (distance + glm::length(xz(box.min))); };
    root.select(allowedError, [&](const render::Cluster& cluster) {
      const toon::CoverMesh::Run& run = cluster.level.runs.at(0);
      corners += run.surfaceCount;
      for (std::uint32_t i = 0; i < run.surfaceCount; ++i) {
        const std::uint32_t from = indices[run.first + i];
        const std::uint32_t to = indices[run.first + i / 3 * 3 + (i + 1) % 3];
        edges[std::minmax(from, to)] += from < to ? 1 : -1;
      }
    });
    CHECK(std::ranges::count_if(edges, [](const auto& edge) { return edge.second != 0; }) == 4 * (kSide - 1));
    if (distance > 1000) CHECK(corners < mesh.indices.size() / 16);
  }
}
