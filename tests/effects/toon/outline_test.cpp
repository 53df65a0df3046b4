#include <algorithm>

#include "effects/toon/studio.hpp"
#include "support/catch.hpp"

using namespace thaw;
using namespace thaw::test::studio;

namespace {

const std::string kGreenLine = R"("toon.outline_color": [0, 1, 0], "toon.outline_tint": 0)";

bool isLine(const FloatImage& image, int x, int y) {
  return image.at(x, y, 1) > 2 * (image.at(x, y, 0) + image.at(x, y, 2));
}

int linePixels(const FloatImage& image, ivec2 from, ivec2 step) {
  int count = 0;
  for (ivec2 p = from; std::min(p.x, p.y) >= 0 && p.x < image.size.x && p.y < image.size.y; p += step)
    count += isLine(image, p.x, p.y);
  return count;
}

}  // namespace

TEST_CASE("Cover raises the silhouette, the outline and the shadow by its thickness", "[toon]") {
  const std::string camera = R"({"position": [0, 0, 3.732], "target": [0, 0, 0], "fov": 30})";
  // The sun is behind the camera, and casts the ridge of a thin wall's snow on a screen.
  Engine engine = start(
      camera, R"({"shape": "box", "size": [3, 1, 0.2], "position": [0, -0.5, 0]},
      {"shape": "box", "size": [4, 4, 0.1], "position": [0, 0, -1], "params": {"toon.snow_amount": 0}})",
      kGreenLine +
          R"(, "toon.outline_width": 0.03, "toon.snow_amount": 1, "toon.snow_coverage": 0.7, "toon.snow_unevenness": 0, "toon.snow_thickness": 0.2,
      "sky.sun_elevation": 10, "sky.sun_direction": 0)");
  const FloatImage picture = engine->linearPicture(kSize);
  CHECK(at(maskOf(engine), 0, 0.18F) == 1);
  CHECK(at(maskOf(engine), 0, 0.23F) == 0);
  CHECK(isLine(picture, 80, 80 - 18));

  engine->camera() = {{0, 0.1F, -0.5F}, {0, -0.08F, -0.95F}, 30};
  const float shaded = at(engine->linearPicture(kSize), 0, 0);
  set(engine, {{"toon.snow_thickness", 0.0F}});
  CHECK(at(engine->linearPicture(kSize), 0, 0) > 1.5F * shaded);
}

TEST_CASE("A flat-shaded cube keeps a closed line and flat faces, bare and under full snow", "[toon]") {
  Engine engine = start(R"({"position": [2, 1.5, 2.6], "target": [0, 0, 0], "fov": 36})",
                        R"({"shape": "box", "size": 1, "position": [0, 0, 0], "color": [1, 0.2, 0.2]})",
                        kGreenLine + R"(, "toon.outline_width": 0.03)");
  for (const float amount : {0.0F, 0.5F, 1.0F}) {
    set(engine, {{"toon.snow_amount", amount}});
    const FloatImage picture = engine->linearPicture(kSize);
    // A flood from the picture's corner, stopped only by the line, never reaches the cube.
    std::vector<bool> reached(picture.values.size());
    for (std::vector<ivec2> open{{0, 0}}; !open.empty();) {
      const ivec2 p = open.back();
      open.pop_back();
      if (p != glm::clamp(p, ivec2(0), kSize - 1) || reached[p.y * kSize.x + p.x] || isLine(picture, p.x, p.y))
        continue;
      reached[p.y * kSize.x + p.x] = true;
      open.insert(open.end(), {p + ivec2(1, 0), p - ivec2(1, 0), p + ivec2(0, 1), p - ivec2(0, 1)});
    }
    CHECK(!reached[100 * kSize.x + 60]);
    CHECK(!reached[50 * kSize.x + 80]);
    for (const ivec2 p : {ivec2(45, 85), ivec2(78, 92), ivec2(78, 120), ivec2(48, 105)}) {
      CHECK(picture.at(p.x, p.y) == Approx(picture.at(60, 100)).epsilon(0.01));
    }
  }
}

TEST_CASE("The line has one width at any aspect, scale and mirroring", "[toon]") {
  const std::string shape = GENERATE("box", "sphere");
  for (const vec3 scale : {vec3(1), vec3(0.1F), vec3(10), vec3(1, 5, 1), vec3(-1, 1, 1)}) {
    Engine engine = start(
        kFront,
        fmt::format(R"({{"shape": "{}", "size": [{}, {}, {}], "position": [0, 0, 0], "color": [1, 0.2, 0.2]}})", shape,
                    scale.x, scale.y, scale.z),
        kGreenLine + R"(, "toon.snow_amount": 0, "toon.outline_width": 0.05, "toon.outline_screen_width": 0.025)");
    for (const char* units : {"metres", "screen"}) {
      set(engine, {{"toon.outline_units", std::string(units)}});
      for (const ivec2 size : {ivec2(373, 160), ivec2(90, 160)}) {
        for (const ivec2 side : {ivec2(1, 0), ivec2(0, 1)}) {
          INFO(fmt::format("{} {} {} in {}, {} wide, side {}", shape, scale.x, scale.y, units, size.x, side.y));
          // Straight at the edge, on the plane where the silhouette lies.
          const vec3 edge = glm::abs(scale) * vec3(side, shape == "box" ? 1 : 0) / 2.0F;
          engine->camera() = {edge + vec3(0, 0, 38.2F), edge, 3};
          const FloatImage picture = engine->linearPicture(size);
          const ivec2 outward(side.x, -side.y);
          CHECK(std::abs(linePixels(picture, size / 2 - 2 * outward, outward) - 4) <= 1);
          const ivec2 inside = size / 2 - 3 * outward;
          CHECK(picture.at(inside.x, inside.y) > 2 * picture.at(inside.x, inside.y, 1));
        }
      }
    }
  }
}

TEST_CASE("The line has the same width in the reflection", "[toon]") {
  const std::string units = GENERATE("metres", "screen");
  Engine engine = start(
      R"({"position": [0, 1, 38.2], "target": [0, 0, 0], "fov": 3})",
      R"({"shape": "cylinder", "size": [0.6, 3, 0.6], "position": [0, 0, 0], "color": [1, 0.2, 0.2]})",
      kGreenLine +
          R"(, "sky.sun_direction": 90, "toon.outline_width": 0.1, "toon.outline_screen_width": 0.03, "toon.outline_units": ")" +
          units + '"',
      "pool");
  const FloatImage picture = engine->linearPicture({320, 320});
  const int direct = linePixels(picture, {160, 80}, {1, 0});
  CHECK(direct > 8);
  CHECK(std::abs(linePixels(picture, {160, 240}, {1, 0}) - direct) <= 1);
}

TEST_CASE("A line of just over a pixel is still in the reflection", "[toon]") {
  Engine engine =
      start(R"({"position": [0, 1, 38.2], "target": [0, 0, 0], "fov": 3})",
            R"({"shape": "box", "size": [0.6, 3, 0.6], "rotation": [0, 0, 9], "position": [0, 0, 0]})",
            kGreenLine + R"(, "toon.outline_screen_width": 0.0033, "toon.outline_units": "screen")", "pool");
  const FloatImage lined = engine->linearPicture({320, 320});
  set(engine, {{"toon.outline", false}});
  const FloatImage plain = engine->linearPicture({320, 320});
  int rows = 0;
  for (int y = 220; y < 280; ++y) {
    float change = 0;
    for (int x = 0; x < 320; ++x) change += std::abs(lined.at(x, y, 2) - plain.at(x, y, 2));
    rows += change > 0.05F ? 1 : 0;
  }
  CHECK(rows > 25);
}

TEST_CASE("Width 0 equals outline off", "[toon]") {
  Engine engine = start(kFront, kBall + "," + kSlab, R"("toon.outline_width": 0)");
  const FloatImage thin = engine->linearPicture(kSize);
  set(engine, {{"toon.outline", false}, {"toon.outline_width", 0.03F}});
  CHECK(engine->linearPicture(kSize).values == thin.values);
}

TEST_CASE("A coloured line is lit as its object is, by day and by night", "[toon]") {
  Engine engine = start(kFront, R"({"shape": "sphere", "size": 1.6, "position": [0, 0, 0], "color": [1, 0.9, 0.3]})",
                        R"("toon.outline_color": [1, 0.9, 0.3], "toon.outline_width": 0.08, "toon.outline_tint": 0,
    "toon.snow_amount": 0, "toon.rim": 0, "toon.highlight": 0, "sky.sun_direction": 90, "sky.sun_elevation": 20)");
  for (const float light : {1.0F, 0.05F}) {
    set(engine, {{"sky.sun_strength", light}, {"sky.ambient", light}});
    const FloatImage picture = engine->linearPicture(kSize);
    for (const float side : {1.0F, -1.0F})
      CHECK(at(picture, 0.84F * side, 0) == Approx(at(picture, 0.76F * side, 0)).epsilon(0.05));
  }
}
