#include <fmt/format.h>

#include <numeric>

#include "effects/toon/cover_mesh.hpp"
#include "render/meshes/objects.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/gpu.hpp"

using namespace thaw;

namespace {

float meanOf(const FloatImage& image) {
  return std::accumulate(image.values.begin(), image.values.end(), 0.0F) / static_cast<float>(image.values.size());
}

}  // namespace

TEST_CASE("A simpler level stays within its error of the mesh's outline", "[toon]") {
  for (const char* name : {"pine", "boulder", "snowman", "torus"}) {
    const toon::CoverMesh prepared = toon::makeCoverMesh(scene::findShape(name).build(3), 0, toon::Lips::OnTop);
    const auto reach = [&](const toon::CoverMesh::Level& level, vec3 direction) {
      float farthest = -1e9F;
      for (const std::uint32_t i : std::span(prepared.indices).subspan(level.runs[0].first, level.runs[0].surfaceCount))
        farthest = std::max(farthest, glm::dot(prepared.vertices[i].position, direction));
      return farthest;
    };
    INFO(name);
    CHECK(prepared.casters.back().runs[0].surfaceCount < prepared.levels[0].runs[0].surfaceCount / 2);
    for (const toon::CoverMesh::Level& level : prepared.simpler) {
      float shortfall = 0;
      for (int i = 0; i < 20; ++i) {
        const vec3 direction = atHeight(headingVector(static_cast<float>(i)), 0);
        shortfall += (reach(prepared.levels[0], direction) - reach(level, direction)) / 20;
      }
      CHECK(shortfall <= 2 * level.error);
    }
  }
}

TEST_CASE("Light at the vertices matches light at each pixel", "[toon]") {
  // From this far, quality high lights the ball at each pixel and low at its vertices.
  const auto engine = test::start(R"({"base": "studio", "params": {"toon.rim": 0, "toon.highlight": 0,
    "toon.snow_unevenness": 0, "toon.snow_thickness": 0, "toon.outline": false},
    "camera": {"position": [0, 0, 15], "target": [0, 0, 0], "fov": 20},
    "objects": [{"shape": "sphere", "size": 2, "position": [0, 0, 0], "color": [0.9, 0.5, 0.2]}]})");
  const FloatImage perPixel = engine->linearPicture({240, 240});
  engine->apply(scene::Set{{{"quality", std::string("low")}}});
  const FloatImage perVertex = engine->linearPicture({240, 240});
  CHECK(perPixel.values != perVertex.values);
  for (const ivec2 at : {ivec2(125, 90), ivec2(135, 140), ivec2(88, 142)}) {
    for (int channel = 0; channel < 3; ++channel)
      CHECK(perVertex.at(at.x, at.y, channel) == Approx(perPixel.at(at.x, at.y, channel)).epsilon(0.05));
  }
}

TEST_CASE("The thaw takes cover away in patches, and at last all of it", "[toon]") {
  const auto engine = test::start(R"({"base": "studio", "params": {"toon.snow_amount": 1},
    "camera": {"position": [0, 8, 0], "target": [0, 0, 0], "fov": 40},
    "objects": [{"shape": "box", "size": [8, 0.1, 8], "position": [0, 0, 0]}]})");
  const auto coveredAt = [&](float thaw) {
    engine->apply(scene::Set{{{"weather.thaw", thaw}}});
    return meanOf(engine->exportMap("cover-mask", {48, 48}));
  };
  CHECK(coveredAt(0.1F) == 1);
  CHECK(coveredAt(0.8F) == Approx(0.55F).margin(0.3));
  CHECK(coveredAt(0.9F) < coveredAt(0.8F));
  CHECK(coveredAt(1) == 0);
}

TEST_CASE("Still shadows go stale with edits and with a centimetre of growth, but not with each step", "[toon]") {
  const auto engine = test::start(R"({"base": "studio",
    "params": {"toon.snow_amount": 0, "toon.growth_speed": 0.5, "toon.snow_thickness": 0.1},
    "objects": [{"shape": "box"}, {"shape": "ball", "path": [[3, 0], [90, 0]]}]})");
  render::Meshes meshes(test::device());
  render::Objects objects(test::device(), meshes);
  const auto changesOver = [&](int steps) {
    objects.step(engine->world(), 0);
    const std::uint64_t before = objects.stillRevision();
    for (int i = 0; i < steps; ++i) objects.step(engine->world(), 0.02F);
    return static_cast<float>(objects.stillRevision() - before);
  };
  CHECK(changesOver(110) == Approx(10).margin(1));
  CHECK(changesOver(100) == 0);
  const std::uint64_t before = objects.stillRevision();
  engine->scene().remove(0);
  objects.prepare(engine->world());
  CHECK(objects.stillRevision() != before);
}

TEST_CASE("A cap gives a round top a lip that overhangs it, and leaves the slope below bare", "[toon]") {
  const auto engine = test::start(R"({"base": "studio", "params": {"toon.snow_amount": 1, "toon.snow_coverage": 0.7,
    "toon.snow_thickness": 0.15, "toon.snow_unevenness": 0, "toon.outline": false},
    "camera": {"position": [0, 0, 38.2], "target": [0, 0, 0], "fov": 3},
    "objects": [{"shape": "capsule", "size": [1.6, 3.2, 1.6], "position": [0, -0.8, 0]}]})");
  // The capsule's top is half a ball of radius 0.8 about the origin, seen at 80 pixels a metre.
  const auto coverWidthAt = [&](float height) {
    const FloatImage mask = engine->exportMap("cover-mask", {160, 160});
    float pixels = 0;
    for (int x = 0; x < 160; ++x) pixels += mask.at(x, static_cast<int>(80 - 80 * height));
    return pixels / 80;
  };
  const float bareWidth = 2 * std::sqrt(0.8F * 0.8F - 0.45F * 0.45F);
  CHECK(coverWidthAt(0.45F) > bareWidth + 0.2F);
  CHECK(coverWidthAt(0.3F) == 0);
  engine->apply(scene::Set{{{"toon.snow_thickness", 0.0F}}});
  CHECK(coverWidthAt(0.45F) == Approx(bareWidth).margin(0.03));
  CHECK(coverWidthAt(0.36F) > 1);
}

TEST_CASE("Caps keep every shape's surface, and its normals whole", "[toon]") {
  const auto areaOf = [](const toon::CoverMesh& prepared) {
    double area = 0;
    for (std::uint32_t i = 0; i < prepared.levels[0].runs[0].surfaceCount; i += 3) {
      const auto at = [&](std::uint32_t corner) { return prepared.vertices[prepared.indices[i + corner]].position; };
      area += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
    }
    return area;
  };
  for (const scene::Shape& shape : scene::shapes()) {
    INFO(shape.name);
    const Mesh mesh = shape.build(5);
    const toon::CoverMesh prepared = toon::makeCoverMesh(mesh, 0, toon::Lips::Capped);
    CHECK(areaOf(prepared) == Approx(areaOf(toon::makeCoverMesh(mesh, 0, toon::Lips::OnTop))).epsilon(1e-4));
    CHECK(std::ranges::all_of(prepared.vertices, [](const toon::CoverVertex& vertex) {
      return std::abs(glm::length(vertex.coverNormal) - 1) < 1e-3F && glm::length(vertex.outward) < 1e4F;
    }));
  }
}
