// Several bodies, wide ones, and the things that wade or float in them.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "io/image.hpp"
#include "render/view.hpp"
#include "render/water/interaction.hpp"
#include "render/water/lids.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/files.hpp"
#include "world/terrain/ponds.hpp"

using namespace thaw;

namespace {

constexpr ivec2 kPictureSize{320, 180};

vec3 colorShowing(engine::Engine& engine, const FloatImage& picture, vec3 point) {
  const vec4 clip = render::View(engine.camera(), picture.size).viewProjection() * vec4(point, 1);
  const ivec2 pixel((vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F) * vec2(picture.size));
  REQUIRE(glm::clamp(pixel, ivec2(0), picture.size - 1) == pixel);
  return {picture.at(pixel.x, pixel.y, 0), picture.at(pixel.x, pixel.y, 1), picture.at(pixel.x, pixel.y, 2)};
}

/// Says whether the picture shows water at a point: only the water changes when it shows its normals.
auto waterInPicture(engine::Engine& engine) {
  FloatImage shaded = engine.linearPicture(kPictureSize);
  engine.apply(scene::Set{{{"water.view", std::string("normals")}}});
  return [&engine, before = std::move(shaded), after = engine.linearPicture(kPictureSize)](vec3 point) {
    return glm::distance(colorShowing(engine, before, point), colorShowing(engine, after, point)) > 0.02F;
  };
}

float highestIn(const FloatImage& heights) {
  return std::max(std::ranges::max(heights.values), -std::ranges::min(heights.values));
}

/// The root mean square of the difference, as a share of that of the first.
float relativeError(const FloatImage& wanted, const FloatImage& got) {
  vec2 sums(0);
  for (int y = 0; y < wanted.size.y; ++y) {
    for (int x = 0; x < wanted.size.x; ++x) {
      const ivec2 nearest((vec2(x, y) + 0.5F) / vec2(wanted.size) * vec2(got.size));
      const vec2 pair(wanted.at(x, y) - got.at(nearest.x, nearest.y), wanted.at(x, y));
      sums += pair * pair;
    }
  }
  return std::sqrt(sums.x / sums.y);
}

/// A tub of single faces, 2 m long and 0.5 m deep, whose rim is `rimScale` times as wide as its floor.
Mesh tubMesh(float rimScale, bool floored) {
  Mesh mesh;
  for (const float height : {0.0F, 0.5F}) {
    for (const vec2 corner : {vec2(-0.5F, -1), vec2(0.5F, -1), vec2(0.5F, 1), vec2(-0.5F, 1)}) {
      mesh.vertices.push_back({atHeight(corner * (height > 0 ? rimScale : 1), height)});
      mesh.bounds.add(mesh.vertices.back().position);
    }
  }
  for (std::uint32_t side = 0; side < 4; ++side) {
    const std::uint32_t next = (side + 1) % 4;
    mesh.indices.insert(mesh.indices.end(), {side, next, side + 4, next, next + 4, side + 4});
  }
  if (floored) mesh.indices.insert(mesh.indices.end(), {0, 2, 1, 0, 3, 2});
  return mesh;
}

}  // namespace

TEST_CASE("Every pond reflects the scene, at any level, and no water lies between them", "[water]") {
  const float lower = GENERATE(-0.3F, -1.5F);
  const auto engine = test::start(fmt::format(
      R"({{"base": "flat", "params": {{"water.reflection": 2, "toon.snow_amount": 0}},
          "water": [{{"centre": [-5, 0], "size": [8, 12], "level": -0.3}}, {{"centre": [5, 0], "size": [8, 12], "level": {}}}],
          "camera": {{"position": [0, 4, 13], "target": [0, -0.5, 0], "fov": 50}},
          "objects": [{{"shape": "box", "size": [1, 8, 1], "position": [-5, 0, -2], "color": [1, 0, 0]}},
                      {{"shape": "box", "size": [1, 8, 1], "position": [5, 0, -2], "color": [1, 0, 0]}}]}})",
      lower));
  const FloatImage picture = engine->linearPicture(kPictureSize);
  for (const vec3 foot : {vec3(-5, -0.3F, -1.5F), vec3(5, lower, -1.5F)}) {
    const vec3 image = colorShowing(*engine, picture, foot - vec3(0, 1.2F, 0));
    CHECK(image.r > image.g);  // The water itself has twice as much green as red.
  }

  engine->camera() = {{0, 16, 0.01F}, vec3(0)};
  const auto showsWater = waterInPicture(*engine);
  const auto ponds = engine->scene().water();
  for (int cell = 0; cell < 21 * 41; ++cell) {
    const vec2 point = vec2(cell % 21 - 10, cell / 21 - 20) * 0.25F;
    // In so small a picture the ground's mesh is coarse, and a pond may show as far as its bank's top, half a metre
    // out.
    if (std::min(scene::shoreDistance(ponds[0], point), scene::shoreDistance(ponds[1], point)) < 0.6F) continue;
    const vec3 ground = atHeight(point, engine->scene().terrain().height(point));
    const bool wet = engine->scene().bodyAt(point) != nullptr;
    CAPTURE(lower, ground.x, ground.y, ground.z, wet);
    if (wet || showsWater(ground)) FAIL_CHECK("water lies between the ponds");
  }
  CHECK(showsWater({-5, -0.3F, 2}));
  CHECK(showsWater({5, lower, 2}));
}

TEST_CASE("A pond's bank holds its water, whatever pond lies beside it", "[water]") {
  std::mt19937 random(3);
  const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
  for (int pair = 0; pair < 50; ++pair) {
    const float width = between(4, 14);
    const std::vector<scene::WaterBody> ponds{
        {{0, 0}, {width, between(4, 14)}, between(-2, 0)},
        {{1.15F * width + between(1, 4), between(-3, 3)}, vec2(width), between(-2, 0)}};
    for (const scene::WaterBody& pond : ponds) {
      for (int i = 0; i < 64; ++i) {
        vec2 point = pond.centre;
        while (scene::withinBank(pond, point)) point += 0.02F * headingVector(0.1F * static_cast<float>(i));
        if (scene::withPondsDug(0, ponds, point).height <= pond.level)
          FAIL("pair " << pair << " leaks in direction " << i);
      }
    }
  }
  SUCCEED();
}

TEST_CASE("A splash rings any water as finely as a small pond, wherever the camera is", "[water]") {
  const auto rings = [](const std::string& water, vec2 at) {
    const auto engine = test::start(R"({"base": "flat", "water": [)" + water + "]}");
    engine->camera() = {atHeight(at, 4) + vec3(0, 0, 5), atHeight(at, 0)};
    engine->apply(scene::Splash{at, 0.2F, 1});
    test::play(*engine, 0.6);
    return engine->exportMap("water-height", kPictureSize, {{at - 1.5F, at + 1.5F}});
  };
  const std::string small = R"({"size": [10, 10], "level": -0.2})";
  const FloatImage wanted = rings(small, vec2(0));
  const auto [water, at] =
      GENERATE_COPY(std::pair(small + R"(, {"size": [20, 20], "level": -0.2, "centre": [300, 0]})", vec2(300, 0)),
                    std::pair(std::string(R"({"size": [200, 200], "level": -0.2})"), vec2(-41, 33)),
                    std::pair(std::string(R"({"size": [20, 20], "open": true})"), vec2(500, 0)));
  const FloatImage got = rings(water, at);
  CHECK(got.size.x > 70);
  CHECK(relativeError(wanted, got) < 0.25F);
}

TEST_CASE("Ripples stay where they are while their area follows the camera", "[water]") {
  const std::string quality = GENERATE("high", "low");
  const auto rings = [&](vec3 stride) {
    const auto engine = test::start(fmt::format(
        R"({{"base": "pool", "params": {{"water.interact_area": 20, "water.resolution": 256, "quality": "{}"}},
            "camera": {{"position": [0, 5, 0.01], "target": [0, 0, 0]}}}})",
        quality));
    engine->apply(scene::Splash{{1, -1}, 0.3F, 1});
    for (int step = 0; step < 41; ++step) {
      engine->camera().position += stride;
      engine->camera().target += stride;
      engine->step();
    }
    const Region area = engine->waterInteraction().area(engine->world(), engine->camera());
    CHECK(glm::distance((area.min + area.max) / 2.0F, xz(engine->camera().target)) < 2);
    return engine->exportMap("water-height", kPictureSize, {{{-1, -3}, {3, 1}}});
  };
  const FloatImage still = rings(vec3(0));
  const FloatImage moved = rings({0.11F, 0, -0.07F});
  CHECK(relativeError(still, moved) < 0.02F);
}

TEST_CASE("Wading raises waves of about U² / 2g", "[water]") {
  std::vector<std::string> waders{R"("shape": "walker")", R"("shape": "walker", "size": [1.6, 1.2, 1.4])"};
  if (const auto data = test::dataFolder()) {
    for (const char* name : {"CesiumMan.glb", "Rogue.glb", "Fox.glb"})
      waders.push_back(fmt::format(R"("model": "{}")", io::textFromPath(*data / "models" / name)));
  }
  const std::string wader = GENERATE_COPY(from_range(waders));
  const float speed = GENERATE(0.8F, 1.4F);
  const auto engine = test::start(fmt::format(
      R"({{"base": "flat", "params": {{"water.resolution": 256}}, "water": [{{"size": [5, 4], "level": -0.2, "depth": 1}}],
          "objects": [{{{}, "path": [[2.8, 0], [-3, 0]], "speed": {}}}]}})",
      wader, speed));
  float highest = 0;
  for (int look = 1; look <= 12; ++look) {
    engine->advanceTo(0.3 * look / speed);
    highest = std::max(highest, highestIn(engine->exportMap("water-height", kPictureSize)));
  }
  const float head = speed * speed / (2 * kGravity);
  CAPTURE(wader, speed);
  CHECK(highest > 0.5F * head);
  CHECK(highest < 2 * head);
}

TEST_CASE("A lid fits the opening of a hollow, and a ring with no floor gets none", "[water]") {
  const float rimScale = GENERATE(0.6F, 1.0F, 1.5F);
  Box lid;
  for (const vec3 corner : render::lidsOf(tubMesh(rimScale, true), {0, 1, 0})) lid.add(corner);
  CHECK(lid.min.y == Approx(0.5).margin(0.015));
  CHECK(lid.size().x == Approx(rimScale).margin(0.02));
  CHECK(lid.size().z == Approx(2 * rimScale).margin(0.04));
  CHECK(render::lidsOf(tubMesh(rimScale, false), {0, 1, 0}).empty());
  CHECK(render::lidsOf(tubMesh(rimScale, true), {0, -1, 0}).empty());
}

TEST_CASE("An imported hull is dry, whichever of its axes is up", "[water]") {
  const bool turned = GENERATE(false, true);
  const Mesh tub = tubMesh(1.3F, true);
  std::string text;
  for (const Vertex& vertex : tub.vertices) {
    const vec3 at = vertex.position;
    text += turned ? fmt::format("v {} {} {}\n", at.x, -at.z, at.y) : fmt::format("v {} {} {}\n", at.x, at.y, at.z);
  }
  for (std::size_t i = 0; i < tub.indices.size(); i += 3)
    text += fmt::format("f {} {} {}\n", tub.indices[i] + 1, tub.indices[i + 1] + 1, tub.indices[i + 2] + 1);
  const test::TempFolder folder;
  const auto engine = test::start(fmt::format(
      R"({{"base": "pool", "params": {{"toon.snow_amount": 0}}, "camera": {{"position": [1, 4, 2], "target": [0, 0, 0]}},
          "objects": [{{"model": "{}", "size": 2.6, "position": [0, 0, 0], "rotation": [{}, 0, 0]}}]}})",
      io::textFromPath(folder.write("tub.obj", text)), turned ? -90 : 0));
  const auto showsWater = waterInPicture(*engine);
  for (const vec3 inside : {vec3(0), vec3(-0.5F, 0, -1.05F), vec3(0.4F, 0, 0.9F)}) CHECK_FALSE(showsWater(inside));
  for (const vec3 outside : {vec3(0.75F, 0, 0), vec3(0, 0, 1.4F), vec3(-0.95F, 0, 0)}) CHECK(showsWater(outside));
}

TEST_CASE("A lake shows and ripples round its island, and not in the hollow that it encloses", "[water][lake]") {
  // A moat round a crater, whose floor is as low as the moat's.
  FloatImage heights{ivec2(97), 1, {}};
  for (int i = 0; i < 97 * 97; ++i) {
    const float radius = glm::length(vec2(i % 97, i / 97) - 48.0F) / 4;
    heights.values.push_back(0.5F - 0.5F * std::cos(std::min(radius, 10.5F) * 2 * kPi / 7));
  }
  const test::TempFolder folder;
  io::writePng16(folder / "moat.png", heights, {0, 1});
  const auto engine = test::start(fmt::format(
      R"({{"base": "flat", "terrain": {{"heightmap": "{}", "size": [24, 24], "height": [0, 1.5]}},
          "params": {{"water.resolution": 256}}, "water": [{{"centre": [7, 0], "level": 0.75, "fill": true}}],
          "camera": {{"position": [0, 26, 0.01], "target": [0, 0, 0], "fov": 45}},
          "objects": [{{"shape": "duck", "at": [0, -7]}}, {{"shape": "duck", "at": [-0.8, 0]}}]}})",
      io::textFromPath(folder / "moat.png")));
  const scene::Scene& scene = engine->scene();
  CHECK(scene.objects()[0].bounds().max.y > 0.75F);
  CHECK(scene.objects()[1].bounds().min.y < 0.4F);
  CHECK(scene.terrain().at({0.3F, 0}).cover == 1);
  CHECK(scene.terrain().at({5.3F, 0}).cover == 0);
  CHECK(scene.pick({{7, 5, 0}, {0, -1, 0}}, false).value_or(scene::Hit{}).point.y == Approx(0.75));

  engine->apply(scene::Splash{{5.8F, 0}, 0.3F, 1});
  test::play(*engine, 0.5);
  CHECK(highestIn(engine->exportMap("water-height", kPictureSize, {{{5.5F, -1}, {8, 1}}})) > 0.002F);
  CHECK(highestIn(engine->exportMap("water-height", kPictureSize, {{vec2(-1), vec2(1)}})) < 1e-4F);

  const auto showsWater = waterInPicture(*engine);
  for (int i = 1; i < 8; ++i) {
    const vec2 direction = headingVector(0.7F * static_cast<float>(i));
    CAPTURE(i);
    CHECK(showsWater(atHeight(direction * 7.0F, 0.75F)));
    for (const float radius : {0.4F, 1.4F, 3.5F, 9.6F}) CHECK_FALSE(showsWater(atHeight(direction * radius, 0.75F)));
  }
}
