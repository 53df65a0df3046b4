#include <fmt/format.h>

#include "render/stillness.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "world/files/scene_file.hpp"
#include "world/scene/tour.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// Level, featureless snow with `more` in it.
std::unique_ptr<engine::Engine> onPlainSnow(std::string_view params, std::string_view more) {
  return start(
      fmt::format(R"({{"base": "flat", "params": {{"snow.ridges": 0, "snow.grain": 0, "snow.glints": 0, {}}}, {}}})",
                  params, more));
}

constexpr std::string_view kFromAbove = R"("camera": {"position": [0, 10, 0], "target": [0, 0, 0], "fov": 43.6})";

/// The red light at a point of the ground, in a picture from kFromAbove, which is 8 m wide.
float redOver(const FloatImage& picture, vec2 point) {
  const ivec2 pixel((point / 8.0F + 0.5F) * vec2(picture.size));
  return picture.at(pixel.x, pixel.y);
}

}  // namespace

TEST_CASE("A tour passes through its stops on time, and never jumps", "[render]") {
  const scene::Description valley = scene::loadScene("valley", engine::parameters());
  const scene::Camera from{{9, 9, 9}, {0, 0, 0}, 70};
  const scene::Flight flight(valley.tour, from);
  CHECK(flight.at(0) == from);
  double time = flight.length();
  for (const scene::TourStop& stop : valley.tour) {
    CHECK(glm::distance(flight.at(time).position, stop.camera.position) < 1e-3F);
    time += stop.seconds;
  }
  const scene::Terrain terrain(valley.terrain, valley.water);
  float sharpestTurn = 0;
  float lowest = 1e9F;
  for (int frame = 180; frame < 2 * 60 * flight.length(); ++frame) {
    const auto place = [&](int later) { return flight.at((frame + later) / 60.0).position; };
    sharpestTurn = std::max(sharpestTurn, glm::length(place(0) - 2.0F * place(1) + place(2)) * 3600);
    lowest = std::min(lowest, place(0).y - terrain.height(xz(place(0))));
  }
  CHECK(sharpestTurn < 3);  // m/s²
  CHECK(lowest > 0.5F);
}

TEST_CASE("A tour circles a scene that has none, until a look ends it", "[render]") {
  const auto engine = start(R"({"base": "studio", "camera": {"position": [0, 2, 5], "target": [0, 0, 0]},
                                "events": [{"type": "tour"}]})");
  play(*engine, 10);
  CHECK(glm::distance(engine->camera().position, vec3(5, 2, 0)) < 0.01F);
  engine->apply(scene::Look{engine->camera()});
  play(*engine, 11);
  CHECK_FALSE(engine->touring());
  CHECK(glm::distance(engine->camera().position, vec3(5, 2, 0)) < 0.01F);
}

TEST_CASE("Live edges hold still as the camera creeps, and come nearer to the true picture when it rests", "[render]") {
  constexpr ivec2 kSize{96, 64};
  struct Errors {
    double mean = 0;
    double flicker = 0;
  };
  // An outline thinner than a pixel is left out of a live frame but drawn in the finer still, which no anti-aliasing
  // could make up for. So there is none here.
  const auto errorsOf = [&](const char* mode, float speed) {
    const auto engine = start(fmt::format(R"({{"base": "studio",
        "params": {{"render.anti_aliasing": "{}", "render.still_samples": 4, "toon.snow_amount": 0, "render.shadows": false,
                   "toon.outline": false}},
        "objects": [{{"shape": "box", "size": [2, 0.03, 0.03], "position": [0, 0.5, 0], "rotation": [0, 0, 4]}},
                    {{"shape": "box", "size": 0.8, "position": [0, -0.3, 0], "rotation": [0, 0, 7], "color": [1, 0.8, 0]}}]}})",
                                          mode));
    Errors errors;
    std::vector<int> before(std::size_t{4} * kSize.x * kSize.y);
    for (int frame = -engine::Engine::kSettlingFrames; frame < 10; ++frame) {
      const vec3 shift = vec3(0.004F, 0.006F, 0) * speed * static_cast<float>(frame);
      engine->camera() = {vec3(0, 0, 3) + shift, shift, 40};
      Image live{kSize, 4, engine->drawLive(kSize).readBytes()};
      if (frame < 0) continue;
      live.flipRows();
      const Image truth = engine->picture(kSize);
      for (std::size_t i = 1; i < before.size(); i += 4) {
        const int error = live.values[i] - truth.values[i];
        errors.mean += error * error;
        if (frame > 0) errors.flicker += (error - before[i]) * (error - before[i]);
        before[i] = error;
      }
    }
    return errors;
  };
  CHECK(errorsOf("temporal", 1).flicker < 0.5 * errorsOf("fxaa", 1).flicker);
  CHECK(errorsOf("temporal", 0).mean < 0.5 * errorsOf("fxaa", 0).mean);
}

TEST_CASE("A moving object that the blend follows is nearer to the true picture than one that it does not",
          "[render]") {
  constexpr ivec2 kSize{96, 64};
  const auto errorAfter = [&](std::size_t earlierMovers) {
    std::string objects;
    for (std::size_t i = 0; i < earlierMovers; ++i) objects += R"({"shape": "box", "path": [[0, 20], [9, 20]]},)";
    const auto engine = onPlainSnow(R"("render.still_samples": 4, "render.shadows": false, "render.contact_shade": 0)",
                                    R"("camera": {"position": [0, 1.5, 4], "target": [0, 0.4, 0]}, "objects": [)" +
                                        objects + R"({"shape": "fence", "path": [[-0.5, 0], [9, 0.1]], "speed": 3}])");
    double error = 0;
    for (int frame = 0; frame < 16; ++frame) {
      engine->step();
      Image live{kSize, 4, engine->drawLive(kSize).readBytes()};
      if (frame < 10) continue;
      live.flipRows();
      const Image truth = engine->picture(kSize);
      for (std::size_t i = 1; i < live.values.size(); i += 4) error += std::pow(live.values[i] - truth.values[i], 2);
    }
    return error;
  };
  CHECK(errorAfter(0) < 0.8 * errorAfter(render::kMostFollowed));
}

TEST_CASE("Kept shadows are the same as fresh ones, after things and the camera have moved", "[render]") {
  const auto make = [] {
    return onPlainSnow(R"("sky.sun_elevation": 20)", R"("objects": [{"shape": "box", "position": [1, 0.5, -1]},
        {"shape": "sphere", "path": [[-3, 1], [3, 1]], "speed": 3}], "camera": {"position": [0, 4, 5], "target": [0, 0, 0]})");
  };
  const auto kept = make();
  const auto fresh = make();
  for (int frame = 1; frame <= 6; ++frame) {
    for (const auto* each : {&kept, &fresh}) {
      (*each)->advanceTo(0.25 * frame);
      (*each)->camera().position.x += 0.3F;
      if (frame == 3) (*each)->scene().put({.shape = "box", .position = vec3(-1, 0.5F, -1)}, 0);
    }
    kept->draw({64, 64});
  }
  CHECK(kept->linearPicture({64, 64}).values == fresh->linearPicture({64, 64}).values);
}

TEST_CASE("Live frames, which may sort the ground into kinds, show what a still does", "[render][snow]") {
  constexpr ivec2 kSize{320, 180};
  scene::Description valley = scene::loadScene("valley", engine::parameters());
  valley.params["render.anti_aliasing"] = std::string("off");
  engine::Engine engine(device(), valley, render::Quality::Low);
  engine.drawLive(kSize);
  for (const scene::Camera& camera :
       {valley.camera, {{-1.5F, 1, 6.7F}, {-1.1F, 0.4F, 0}}, {{-30, 30, 40}, {0, 8, -10}}}) {
    engine.camera() = camera;
    const std::vector<std::uint8_t> live = engine.drawLive(kSize).readBytes();
    const std::vector<std::uint8_t> still = engine.draw(kSize).readBytes();
    int unlike = 0;
    for (std::size_t i = 0; i < live.size(); ++i) unlike += std::abs(live[i] - still[i]) > 2 ? 1 : 0;
    CHECK(unlike < std::ssize(live) / 1000);  // Plain ground takes fewer taps of the shadow map.
  }
}

TEST_CASE("Contact shade that has followed the camera is the same as fresh shade", "[render]") {
  const auto make = [] {
    std::string objects;
    for (int i = 0; i < 121; ++i)
      objects += fmt::format(R"({}{{"shape": "box", "position": [{}, 0.5, {}]}})", i > 0 ? "," : "",
                             std::div(i, 11).rem * 9.8 - 49, std::div(i, 11).quot * 9.8 - 49);
    return onPlainSnow(R"("render.shadows": false)", R"("objects": [)" + objects + "]");
  };
  const auto kept = make();
  for (const vec2 place : {vec2(0, 0), vec2(10, 0), vec2(-10, 20), vec2(-10, -10), vec2(20, 10)}) {
    const auto fresh = make();
    kept->camera() = fresh->camera() = {atHeight(place + vec2(0, 0.1F), 90), atHeight(place, 0), 50};
    const std::vector<float> expected = fresh->linearPicture({200, 200}).values;
    const std::vector<float> found = kept->linearPicture({200, 200}).values;
    float worst = 0;
    for (std::size_t i = 0; i < found.size(); ++i) worst = std::max(worst, std::abs(found[i] - expected[i]));
    CHECK(worst < 0.002F);
  }
}

TEST_CASE("The ground darkens towards a wall and round what moves, but not under what is high above it", "[render]") {
  const auto engine = onPlainSnow(R"("render.shadows": false, "sky.sun_strength": 0)", fmt::format(R"({}, "objects": [
      {{"shape": "box", "size": [0.5, 2, 6], "position": [0, 1, 0]}}, {{"shape": "box", "size": [1, 0.1, 1], "position": [3, 30, -3]}},
      {{"shape": "sphere", "size": 1, "path": [[-3, 3], [-3, 2.9]], "speed": 0.01}}])",
                                                                                                   kFromAbove));
  engine->step();
  const FloatImage shaded = engine->linearPicture({160, 160});
  engine->apply(scene::Set{{{"render.contact_shade", 0.0F}}});
  const FloatImage plain = engine->linearPicture({160, 160});
  const auto share = [&](vec2 point) { return redOver(shaded, point) / redOver(plain, point); };
  CHECK(share({0.45F, 0}) < 0.7F);
  CHECK(share({0.45F, 0}) < share({1, 0}));
  CHECK(share({2.6F, 0}) == Approx(1));
  CHECK(share({3, -3}) == Approx(1).margin(0.01));
  CHECK(share({-2.35F, 2.2F}) < 1);
}

TEST_CASE("Prints are darker after wading, and dry", "[render]") {
  const auto darkness = [](std::string_view from, double seconds) {
    const auto engine =
        onPlainSnow(R"("render.shadows": false, "water.resolution": 256)", fmt::format(R"({}, "preroll": {},
        "water": [{{"centre": [-9, 0], "size": [4, 4], "level": -0.1, "depth": 0.3}}],
        "objects": [{{"shape": "walker", "path": [{}, [9, 0]]}}])",
                                                                                       kFromAbove, seconds, from));
    const FloatImage picture = engine->linearPicture({240, 240});
    float darkest = 1e9F;
    for (int x = 0; x < 40; ++x) {
      for (int y = 105; y < 135; ++y) darkest = std::min(darkest, picture.at(x, y));
    }
    return darkest;
  };
  const float dry = darkness("[-6, 0]", 14);
  CHECK(darkness("[-9, 0]", 14) < 0.75F * dry);
  CHECK(darkness("[-9, 0]", 60) == Approx(dry).epsilon(0.15));
}

TEST_CASE("The thaw lowers the snow, down to the floor that a full press reaches", "[render][snow]") {
  const auto meanDrop = [](float thaw) {
    const auto engine = onPlainSnow(fmt::format(R"("weather.thaw": {}, "snow.displacement": 0.2)", thaw), kFromAbove);
    const FloatImage metres = engine->exportMap("depth", {32, 32});
    float sum = 0;
    for (const float depth : metres.values) sum += depth - 10;
    return sum / static_cast<float>(metres.values.size());
  };
  CHECK(meanDrop(0) == Approx(0).margin(0.001));
  CHECK(meanDrop(0.3F) == Approx(0.05).margin(0.04));
  CHECK(meanDrop(1) == Approx(0.2).margin(0.01));
}

TEST_CASE("What lies under the ground does not show through it", "[render]") {
  const auto engine = test::start(R"({"base": "flat", "params": {"toon.snow_amount": 0},
    "objects": [{"shape": "box", "size": [8, 1, 8], "position": [0, -1, 0], "color": [1, 0, 0]}]})");
  const Image picture = engine->picture({960, 540});
  int reddest = 0;
  for (std::size_t i = 0; i < picture.values.size(); i += 4)
    reddest = std::max(reddest, picture.values[i] - picture.values[i + 1]);
  CHECK(reddest < 80);
}
