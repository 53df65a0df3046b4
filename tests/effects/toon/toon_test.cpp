#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/noise.hpp"
#include "effects/toon/cover_mesh.hpp"
#include "effects/toon/studio.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test::studio;

namespace {

using Command = scene::Cover::Command;

/// The weight at the lowest covered point of kBall's middle column.
float snowLine(Engine& engine) {
  const FloatImage mask = maskOf(engine);
  float pixels = 0;
  for (int y = 0; y < kSize.y; ++y) pixels += mask.at(80, y);
  return 1 - pixels / 128;
}

bool finite(const FloatImage& image) {
  return std::ranges::all_of(image.values, [](float value) { return std::isfinite(value); });
}

}  // namespace

TEST_CASE("The snow line runs from above the top down to the coverage", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat);
  for (const float coverage : {0.2F, 0.6F}) {
    for (const float amount : {0.25F, 0.5F, 1.0F}) {
      set(engine, {{"toon.snow_amount", amount}, {"toon.snow_coverage", coverage}});
      CHECK(snowLine(engine) == Approx(glm::mix(1 + 0.1F / 3, coverage, amount)).margin(0.02));
    }
  }
}

TEST_CASE("The tutorial's threshold is the coverage less the amount", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat + R"(, "toon.threshold": "tutorial", "toon.shelter": false)");
  for (const auto& [coverage, amount] : {std::pair(0.2F, 0.0F), {0.2F, 0.25F}, {0.9F, 0.3F}, {0.0F, 1.0F}}) {
    set(engine, {{"toon.snow_amount", amount}, {"toon.snow_coverage", coverage}});
    CHECK(snowLine(engine) == Approx(std::max(coverage - amount, 0.0F)).margin(0.02));
  }
}

TEST_CASE("Every object of the recipe obeys the amount, and its snow grows for five seconds", "[toon]") {
  Engine engine = test::start(R"({"base": "recipe-toon"})");
  const auto covered = [&] {
    const FloatImage mask = maskOf(engine);
    return std::accumulate(mask.values.begin(), mask.values.end(), 0.0F);
  };
  std::vector<float> bySecond;
  for (int second = 0; second <= 6; ++second) {
    engine->advanceTo(second);
    bySecond.push_back(covered());
    CHECK(engine->coverAmount().value_or(-1) == Approx(std::min(0.2 * second, 1.0)).margin(1e-3));
  }
  CHECK(bySecond[0] == 0);
  for (int second = 1; second <= 5; ++second) CHECK(bySecond[second] > bySecond[second - 1] + 50);
  CHECK(bySecond[6] == Approx(bySecond[5]).epsilon(0.001));
  set(engine, {{"toon.snow_amount", 0.4F}});
  CHECK(covered() == Approx(bySecond[2]).epsilon(0.01));
  for (const scene::Object& object : engine->scene().objects()) CHECK(object.spec.params.empty());
}

TEST_CASE("Amount 0 is bare, however soft, uneven or distant the edge", "[toon]") {
  Engine engine = start(R"({"position": [0, 3, 3], "target": [0, 0, 0]})", kBall + "," + kSlab,
                        R"("toon.snow_amount": 0, "toon.snow_hardness": 1, "toon.snow_unevenness": 1)");
  CHECK(std::ranges::max(maskOf(engine).values) == 0);
  CHECK(std::ranges::max(engine->exportMap("cover-mask", {12, 12}).values) == 0);
}

TEST_CASE("Anti-aliasing widens the mask's edge and leaves the bare side at 0", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat + R"(, "toon.mask_step": true, "toon.snow_direction": [0.3, 1, 0])");
  const auto greys = [&] {
    return std::ranges::count_if(maskOf(engine).values, [](float m) { return m > 0.05F && m < 0.95F; });
  };
  CHECK(greys() > 60);
  CHECK(greys() < 250);
  CHECK(at(maskOf(engine), 0, -0.2F) == 0);
  set(engine, {{"toon.mask_antialiasing", false}});
  CHECK(greys() == 0);
}

TEST_CASE("A zero direction means up, and smoothness 0 is a clean edge at the threshold", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat);
  const FloatImage up = maskOf(engine);
  set(engine, {{"toon.snow_direction", vec3(0)}});
  CHECK(maskOf(engine).values == up.values);

  set(engine, {{"toon.snow_amount", 0.0F},
               {"toon.shadow_smoothness", 0.0F},
               {"toon.bands", 2},
               {"toon.rim", 0.0F},
               {"toon.highlight", 0.0F},
               {"toon.ambient_flatness", 1.0F},
               {"sky.sun_elevation", 90.0F}});
  const FloatImage picture = engine->linearPicture(kSize);
  CHECK(finite(picture));
  // N·L is 0.5 at half the radius.
  CHECK(at(picture, 0, 0.44F) == Approx(at(picture, 0, 0.7F)).epsilon(0.01));
  CHECK(at(picture, 0, 0.36F) == Approx(at(picture, 0, -0.5F)).epsilon(0.01));
  CHECK(at(picture, 0, 0.44F) > 1.5F * at(picture, 0, 0.36F));
}

TEST_CASE("The amount moves linearly, and obeys orders and snowfall", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat + R"(, "toon.snow_amount": 0, "toon.growth_speed": 0.5)");
  const auto isAt = [&](float amount) { return std::abs(snowLine(engine) - glm::mix(1.033F, 0.2F, amount)) < 0.02F; };
  test::play(*engine, 1, GENERATE(15, 144));
  CHECK(isAt(0.5F));
  engine->apply(scene::Cover{Command::Melt});
  test::play(*engine, 1.5);
  CHECK(isAt(0.25F));
  engine->apply(scene::Cover{Command::Set, 0.75F, 0});
  engine->apply(scene::Cover{Command::Set, 0.1F, 1});
  test::play(*engine, 1.7);
  CHECK(isAt(0.75F));
  engine->apply(scene::Cover{Command::Grow});
  test::play(*engine, 2.5);
  CHECK(isAt(1));
  engine->apply(scene::Cover{Command::Reset});
  set(engine, {{"toon.growth_speed", 0.0F}});
  test::play(*engine, 2.7);
  CHECK(snowLine(engine) == 1);
  set(engine, {{"weather.snowfall", 0.5F}, {"toon.snowfall_growth", 1.0F}});
  test::play(*engine, 3.2);
  CHECK(isAt(0.25F));
}

TEST_CASE("What is under a roof stays bare, and wind moves the bare place", "[toon]") {
  // The camera is between the slab and the roof.
  const std::string camera = R"({"position": [0, 1.05, 0], "target": [0, 0, 0], "fov": 90})";
  const std::string roof = R"({"shape": "box", "size": [0.6, 0.05, 0.6], "position": [0, 1.25, 0]})";
  Engine engine = start(camera, kSlab + "," + roof, kFlat + R"(, "toon.snow_amount": 1)");
  CHECK(at(maskOf(engine), 0, 0) == 0);
  CHECK(at(maskOf(engine), 0.65F, 0) == 1);
  set(engine, {{"weather.wind_speed", 10.0F}, {"weather.wind_direction", 90.0F}});
  CHECK(at(maskOf(engine), 0, 0) == 1);
  CHECK(at(maskOf(engine), 0.65F, 0) == 0);
  set(engine, {{"toon.shelter", false}});
  CHECK(at(maskOf(engine), 0.65F, 0) == 1);
}

TEST_CASE("Flakes and rain do not fall through a roof", "[toon]") {
  Engine engine = start(kFront, R"({"shape": "box", "size": [60, 0.2, 60], "position": [0, 20, 38]})",
                        R"("weather.snowfall": 1, "weather.rain": 1)");
  engine->camera().fov = 40;
  const auto showsParticles = [&] {
    set(engine, {{"render.particles", false}});
    const FloatImage clear = engine->linearPicture(kSize);
    set(engine, {{"render.particles", true}});
    return engine->linearPicture(kSize).values != clear.values;
  };
  engine->camera().position.z = 45;
  CHECK(!showsParticles());
  engine->scene().remove(0);
  CHECK(showsParticles());
}

TEST_CASE("Nothing settles under water", "[toon]") {
  Engine engine = start(kTop, R"({"shape": "box", "size": 0.6, "position": [-0.5, -0.5, 0]},
                                 {"shape": "box", "size": 0.6, "position": [0.5, 0, 0]})",
                        kFlat, "pool");
  CHECK(at(maskOf(engine), -0.5F, 0) == 0);
  CHECK(at(maskOf(engine), 0.5F, 0) == 1);
}

TEST_CASE("Cover turns with its object, and stays when it is carried under a roof", "[toon]") {
  Engine engine = start(kFront, kBall + R"(, {"shape": "box", "size": [4, 0.1, 4], "position": [10, 2, 0]})", kFlat);
  CHECK(at(maskOf(engine), 0, 0.6F) == 1);
  scene::ObjectSpec ball = engine->scene().objects()[0].spec;
  ball.rotation = {0, 0, 90};
  engine->scene().put(ball, 0);
  test::play(*engine, 0.2);
  CHECK(at(maskOf(engine), -0.6F, 0) == 1);
  CHECK(at(maskOf(engine), 0, 0.6F) == 0);

  ball.position = {10, 0, 0};
  engine->scene().put(ball, 0);
  engine->camera().position.x = engine->camera().target.x = 10;
  set(engine, {{"toon.growth_speed", 1.0F}});
  test::play(*engine, 1.5);
  CHECK(at(maskOf(engine), -0.6F, 0) == 1);
  CHECK(at(maskOf(engine), 0.1F, 0.6F) == 0);

  engine->scene().remove(1);
  test::play(*engine, 3);
  CHECK(at(maskOf(engine), 0.1F, 0.6F) == 1);
}

TEST_CASE("An animated part sheds its cover once it has tipped over", "[toon]") {
  const test::TempFolder folder;
  // A level triangle, three times, and three turns: within 0.1 s it stands up to face the camera.
  const float half = std::sqrt(0.5F);
  const std::vector<std::vector<float>> pieces{
      {-1, 0, 1, 1, 0, 1, 0, 0, -1}, {0, 0.1F, 100}, {0, 0, 0, 1, half, 0, 0, half, half, 0, 0, half}};
  std::string bytes;
  for (const auto& piece : pieces) bytes.append(reinterpret_cast<const char*>(piece.data()), 4 * piece.size());
  folder.write("flap.bin", bytes);
  const io::Path path = folder.write("flap.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
    "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "buffers": [{"uri": "flap.bin", "byteLength": 96}], "bufferViews": [{"buffer": 0, "byteLength": 96}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "SCALAR", "count": 3},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC4", "count": 3}],
    "animations": [{"name": "Tip", "samplers": [{"input": 1, "output": 2}],
                    "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}]})");
  Engine engine = start(
      kFront,
      fmt::format(R"({{"model": "{}", "size": 2, "position": [0, 0, 0], "animation": "Tip"}})", path.generic_string()),
      kFlat + R"(, "toon.snow_amount": 1, "toon.snow_coverage": 0.7, "toon.growth_speed": 0.2)");
  engine->advanceTo(0.15);
  CHECK(at(maskOf(engine), 0, 0) > 0.9F);
  engine->advanceTo(2);
  CHECK(at(maskOf(engine), 0, 0) == 0);
}

TEST_CASE("Wiped cover grows back, and cover can be painted on a bare object", "[toon]") {
  Engine engine = start(kTop, kSlab, kFlat);
  engine->apply(scene::Dust{{0.5F, 0.05F, 0}, 0.3F, -1});
  test::play(*engine, 0.2);
  CHECK(at(maskOf(engine), 0.5F, 0) == 0);
  CHECK(at(maskOf(engine), 0, 0) == 1);
  set(engine, {{"toon.growth_speed", 1.0F}, {"toon.target_snow_amount", 0.5F}});
  test::play(*engine, 1);
  CHECK(at(maskOf(engine), 0.5F, 0) == 1);

  engine->apply(scene::Cover{Command::Set, 0});
  engine->apply(scene::Dust{{0.5F, 0.05F, 0}, 0.3F, 1});
  CHECK(at(maskOf(engine), 0.5F, 0) == 1);
  CHECK(at(maskOf(engine), 0, 0) == 0);
  // Settings that settle the cover afresh, or give the mesh other lips, keep the paint.
  set(engine, {{"weather.wind_speed", 9.0F}, {"toon.snow_coverage", 0.7F}, {"toon.snow_thickness", 0.06F}});
  CHECK(at(maskOf(engine), 0.5F, 0) == 1);
  CHECK(at(maskOf(engine), 0, 0) == 0);
  engine->apply(scene::Dust{{0.5F, 0.05F, 0}, 0.3F, 0});
  CHECK(at(maskOf(engine), 0.5F, 0) == 0);
}

TEST_CASE("Objects have values of their own, and a guide map keeps cover off", "[toon]") {
  const test::TempFolder folder;
  io::writePng(folder / "guide.png", {{4, 1}, 4, {0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255}});
  Engine engine = start(kTop, R"({"shape": "box", "size": [2, 0.1, 0.8], "position": [0, 0, -0.5]},
      {"shape": "box", "size": [2, 0.1, 0.8], "position": [0, 0, 0.5], "params": {"toon.snow_amount": 0}})",
                        kFlat);
  CHECK(at(maskOf(engine), -0.5F, 0.5F) == 1);
  CHECK(at(maskOf(engine), -0.5F, -0.5F) == 0);
  set(engine, {{"toon.guide_map", io::textFromPath(folder / "guide.png")}});
  CHECK(at(maskOf(engine), -0.5F, 0.5F) + at(maskOf(engine), 0.5F, 0.5F) == 1);
}

TEST_CASE("A toon parameter is idle only if it is idle for every object", "[toon]") {
  const auto isIdle = [](const std::string& objects, std::string_view key) {
    Engine engine = start(kFront, objects, R"("toon.outline": false)");
    return !engine::idleParameters(engine->values(), engine->scene().objects()).reasonFor(key).empty();
  };
  const std::string lined = R"({"shape": "box", "params": {"toon.outline": true, "toon.rim": 1}})";
  CHECK(isIdle(kBall, "toon.outline_width"));
  CHECK(!isIdle(kBall + "," + lined, "toon.outline_width"));
  CHECK(isIdle(lined, "toon.rim"));
  CHECK(!isIdle(kBall + "," + lined, "toon.rim"));
}

TEST_CASE("A ramp image replaces the bands, and a cast shadow has the shade's colour", "[toon]") {
  const test::TempFolder folder;
  io::writePng(folder / "ramp.png", {{2, 1}, 4, {0, 0, 255, 255, 255, 0, 0, 255}});
  Engine engine = start(kFront, kBall, kFlat + R"(, "toon.snow_amount": 0, "toon.ambient_flatness": 1, "toon.rim": 0,
    "sky.sun_elevation": 90)");
  const float shade = at(engine->linearPicture(kSize), 0, -0.5F);
  const std::uint32_t roof = engine->scene().put({.shape = "box", .size = vec3(3, 0.1F, 3), .position = vec3(0, 2, 0)});
  CHECK(at(engine->linearPicture(kSize), 0, 0.6F) == Approx(shade).epsilon(0.01));
  engine->scene().remove(roof);

  set(engine, {{"toon.ramp", io::textFromPath(folder / "ramp.png")}});
  const FloatImage picture = engine->linearPicture(kSize);
  CHECK(at(picture, 0, 0.7F, 0) > 4 * at(picture, 0, 0.7F, 2));
  CHECK(at(picture, 0, -0.5F, 2) > 4 * at(picture, 0, -0.5F, 0));
}

TEST_CASE("Layers lie in order under the cover", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat + R"(, "toon.snow_amount": 0.25, "toon.snow_color": [0, 0, 1],
      "toon.layer1_amount": 0.3, "toon.layer1_color": [1, 0, 0], "toon.layer2_amount": 0.5, "toon.layer2_color": [0, 1, 0])");
  const FloatImage picture = engine->linearPicture(kSize);
  for (const auto& [y, channel] : {std::pair(-0.6F, 0), {0.2F, 1}, {0.68F, 2}}) {
    CHECK(at(picture, 0, y, channel) > 2 * at(picture, 0, y, (channel + 1) % 3));
  }
}

TEST_CASE("Every toon parameter gives finite pixels at each end of its range", "[toon]") {
  Engine engine = start(R"({"position": [0, 0.6, 3], "target": [0, 0, 0]})", kBall + "," + kSlab,
                        R"("sky.sun_elevation": 90, "toon.layer1_amount": 0.3, "toon.snow_glow": 1)");
  const params::Values usual = engine->values();
  for (const params::Spec& spec : usual.table().specs()) {
    if (spec.group() != "toon" || !spec.hasRange()) continue;
    for (const float end : {spec.min, spec.max}) {
      INFO(spec.key << " = " << end);
      params::Values values = usual;
      values.set(spec.key, spec.type == params::Type::Float ? params::Value(end)
                           : spec.type == params::Type::Int ? params::Value(static_cast<int>(end))
                                                            : params::Value(vec3(end)));
      engine->setValues(values);
      CHECK(finite(engine->linearPicture({32, 32})));
    }
  }
}

TEST_CASE("Many objects with amounts of their own take few draws", "[toon]") {
  const auto drawsFor = [](int count) {
    std::string objects = kBall;
    Random random(3);
    for (int i = 0; i < count; ++i) {
      objects += fmt::format(
          R"(, {{"shape": "box", "size": 0.02, "position": [{}, {}, 1], "params": {{"toon.snow_amount": {}}}}})",
          random.around(0.9F), random.around(0.9F), random.between(0, 1));
    }
    Engine engine = start(kFront, objects, "");
    engine->draw(kSize);
    const std::size_t before = test::device().profiler().draws();
    engine->draw(kSize);
    return test::device().profiler().draws() - before;
  };
  CHECK(drawsFor(300) <= drawsFor(1) + 4);
}

TEST_CASE("Refinement and lips leave a closed mesh closed", "[toon]") {
  for (const char* name : {"box", "cylinder", "cone", "torus", "boulder"}) {
    const toon::CoverMesh prepared = toon::makeCoverMesh(scene::findShape(name).build(7), 3000, toon::Lips::AllRound);
    for (const toon::CoverMesh::Level& level : prepared.levels) {
      // Lift each region along its own normal. Every edge must then still be met by its reverse.
      const auto lifted = [&](std::uint32_t index) {
        const toon::CoverVertex& v = prepared.vertices[prepared.indices[level.runs[0].first + index]];
        const vec3 p = v.position + (v.coverNormal + v.outward * v.lipRing) * (toon::CoverMesh::kLipRings - v.lipRing);
        return std::array{p.x, p.y, p.z};
      };
      std::map<std::array<std::array<float, 3>, 2>, int> balance;
      for (std::uint32_t i = 0; i < level.runs[0].countDownTo(-1); ++i) {
        const auto a = lifted(i);
        const auto b = lifted(i - i % 3 + (i + 1) % 3);
        balance[{std::min(a, b), std::max(a, b)}] += (a < b) - (b < a);
      }
      INFO(name << " at " << level.edge);
      CHECK(std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 0; }));
    }
  }
}
