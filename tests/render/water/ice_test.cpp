// How ice is drawn, and what it does to the ripples.
#include <fmt/format.h>

#include <algorithm>

#include "gl/programs.hpp"
#include "params/block.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

using namespace thaw;

namespace {

/// Open water, with more parameters and more members.
std::unique_ptr<engine::Engine> pondWith(const std::string& params, const std::string& members = R"("preroll": 0)") {
  return test::start(fmt::format(R"({{"base": "flat", "water": [{{"size": [10, 10], "level": -0.3, "depth": 1.5}}],
    "camera": {{"position": [0, 2.5, 3], "target": [0, -0.3, 0], "fov": 35}},
    "params": {{"water.resolution": 256, "render.particles": false, {}}}, {}}})",
                                 params, members));
}

float highestWaveIn(engine::Engine& engine, const Region& region) {
  const FloatImage heights = engine.exportMap("water-height", {}, region);
  return std::max(std::ranges::max(heights.values), -std::ranges::min(heights.values));
}

float meanGreenOf(const FloatImage& picture) {
  float sum = 0;
  for (int i = 0; i < picture.size.x * picture.size.y; ++i)
    sum += picture.at(i % picture.size.x, i / picture.size.x, 1);
  return sum / static_cast<float>(picture.size.x * picture.size.y);
}

std::vector<vec4> probeIce(const std::string& body, int count) {
  params::declareBlocks(test::device(), engine::parameters());
  return test::probe(R"(#include "common/noise_texture.glsl"
#include "effects/water/ice/material/inside.glsl"
#include "effects/water/ice/material/top.glsl"
    IcePixel icePixel(vec2 point, vec2 slant, float thickness) {
      return IcePixel(IcePoint(thickness, 0.0, 1.0), point, slant, 0.002, 0.0, 9.0, 0.0, 0.0, 0.0);
    }
    vec4 probe(int i) {)" +
                         body + "}",
                     count, {{"uNoise", test::device().noise()}});
}

}  // namespace

TEST_CASE("Ripples do not go under ice, and reflect from its edge", "[render][ice]") {
  // 6 mm of ice in the shallows leaves the deep middle open.
  const std::string splash = R"("events": [{"type": "splash", "at": [0, 0], "radius": 0.2, "strength": 1}])";
  const auto open = pondWith(R"("ice.thickness": 0)", splash);
  const auto rimmed = pondWith(R"("weather.temperature": -5, "weather.time_lapse": 60000)");
  rimmed->step();
  rimmed->apply(scene::Set{{{"weather.temperature", 0.0F}}});
  const Region underIce{{4.3F, -0.2F}, {4.6F, 0.2F}};
  const Region middle{vec2(-1), vec2(1)};
  REQUIRE(std::ranges::min(rimmed->exportMap("ice-thickness", {}, underIce).values) > 0.002F);
  REQUIRE(std::ranges::max(rimmed->exportMap("ice-thickness", {}, middle).values) == 0);
  rimmed->apply(scene::Splash{{0, 0}, 0.2F, 1});

  vec2 highestUnder(0);
  vec2 highestLater(0);
  for (double seconds = 0.5; seconds < 7; seconds += 0.5) {
    for (int i = 0; i < 2; ++i) {
      engine::Engine& engine = i == 0 ? *open : *rimmed;
      engine.advanceTo(seconds);
      highestUnder[i] = std::max(highestUnder[i], highestWaveIn(engine, underIce));
      // By then the ring has left the middle, and what is there has come back.
      if (seconds > 5) highestLater[i] = std::max(highestLater[i], highestWaveIn(engine, middle));
    }
  }
  // The ring has spread over 4 m and slowed in the shallows, so even with no ice it is under a millimetre high.
  CHECK(highestUnder[0] > 2e-4F);
  CHECK(highestUnder[1] == 0);
  CHECK(highestLater[1] > 1.5F * highestLater[0]);
}

TEST_CASE("Nothing moves on ice, which is darker than water when thin and whiter when old", "[render][ice]") {
  constexpr ivec2 kSize{64, 48};
  const auto engine = pondWith(R"("weather.wind_speed": 8, "weather.rain": 1, "sky.clouds": 0)");
  const auto pictureWith = [&](float thickness) {
    engine->apply(scene::Set{{{"ice.thickness", thickness}}});
    engine->step();
    return engine->linearPicture(kSize);
  };
  const FloatImage water = pictureWith(0);
  const FloatImage thin = pictureWith(0.02F);
  engine->advanceTo(0.3);
  const FloatImage later = engine->linearPicture(kSize);
  CHECK(std::ranges::equal(thin.values, later.values, [](float a, float b) { return std::abs(a - b) < 0.004F; }));
  CHECK(meanGreenOf(thin) < 0.7F * meanGreenOf(water));
  CHECK(meanGreenOf(pictureWith(0.6F)) > 1.5F * meanGreenOf(thin));

  engine->camera() = {{0, -1, 1}, {0, -0.3F, 0}, 50};
  const FloatImage ceiling = engine->linearPicture(kSize);
  CHECK(std::ranges::all_of(ceiling.values, [](float value) { return std::isfinite(value) && value >= 0; }));
  CHECK(std::abs(meanGreenOf(ceiling) - meanGreenOf(pictureWith(0))) > 0.02F);
}

TEST_CASE("The eye's ray bends into ice by Snell's law", "[ice]") {
  const std::vector<vec4> slants =
      probeIce("return vec4(slantInIce(vec3(sin(0.2 * i), cos(0.2 * i), 0.0)), 0.0, 0.0);", 8);
  for (std::size_t i = 0; i < slants.size(); ++i)
    CHECK(-slants[i].x == Approx(std::tan(std::asin(std::sin(0.2 * static_cast<double>(i)) / 1.31))).margin(1e-3));
}

TEST_CASE("A crack shows as a sheet that is wider the more it is seen from the side", "[ice]") {
  const std::vector<vec4> seen = probeIce(R"(
    vec2 point = turned(vec2(0.37 * (i / 64), 0.047 * (i % 64)), -0.4);
    vec4 sheets;
    for (int k = 0; k < 4; ++k)
      sheets[k] = crackFamily(icePixel(point, turned(vec2(0.0, 0.3 * k), -0.4), 0.2), uNoise, 0, 3.0, 0.3, 1.0).y;
    return sheets;)",
                                          64 * 64);
  vec4 sum(0);
  for (const vec4 sheets : seen) sum += sheets;
  CHECK(sum[0] < 0.1F * sum[1]);
  CHECK(sum[2] / sum[1] == Approx(2).epsilon(0.2));
  CHECK(sum[3] / sum[1] == Approx(3).epsilon(0.2));
}

TEST_CASE("Growing ice closes over bit by bit, and is nowhere on open water", "[ice]") {
  const std::vector<vec4> covers = probeIce(R"(
    vec4 cover;
    for (int k = 0; k < 4; ++k) {
      IcePixel pixel = icePixel(0.113 * vec2(i % 48, i / 48), vec2(0.0), 0.0016 * k);
      cover[k] = iceEdge(pixel, crystalsAt(pixel), 0.004, uNoise).cover;
    }
    return cover;)",
                                            48 * 48);
  vec4 mean(0);
  for (const vec4 cover : covers) mean += cover / static_cast<float>(covers.size());
  CHECK(mean[0] == 0);
  CHECK((mean[1] > 0.03F && mean[1] < 0.4F));
  CHECK((mean[2] > 0.5F && mean[2] < 0.99F));
  CHECK(mean[3] == Approx(1).margin(1e-3));
}
