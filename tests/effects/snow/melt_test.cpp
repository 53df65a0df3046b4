#include "effects/snow/melt/melt.hpp"

#include <algorithm>
#include <cmath>

#include "base/noise.hpp"
#include "effects/snow/melt/runoff.hpp"
#include "effects/snow/melt/ruts.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

constexpr float kMeltDay = 86'400;

snow::Melt meltAt(float temperature, float thaw = 0) {
  snow::Melt melt;
  melt.configure({.thaw = thaw, .temperature = temperature, .density = 0.25F, .depth = 0.4F, .openDepth = 0.4F});
  return melt;
}

}  // namespace

TEST_CASE("Snow gives 4 mm of water for each degree-day, in steps of any length", "[melt]") {
  const int steps = GENERATE(1, 5'184'000 / 10);
  snow::Melt melt = meltAt(5);
  for (int step = 0; step < steps; ++step) melt.step(0.1F * kMeltDay / static_cast<float>(steps));
  CHECK((0.4F - melt.state().depthLeft(0.4F, 1)) * 0.25F == Approx(0.004 * 5 * 0.1).epsilon(0.001));

  snow::Melt cold = meltAt(GENERATE(0.0F, -5.0F));
  cold.step(100 * kMeltDay);
  CHECK_FALSE(cold.begun());
  CHECK(cold.save().empty());
}

TEST_CASE("A slope melts by the sun that it faces, and the heights melt later", "[melt]") {
  snow::Melt melt;
  melt.configure({.sun = glm::normalize(vec3(1, 1, 0)), .snowLine = 20});
  const auto rateOn = [&](vec2 slope, float height = 0) { return melt.rateAt({vec2(0), height, slope, true}); };
  CHECK(rateOn({0, 0}) == Approx(1));
  // The sun gives 60% of the melt on level ground, and Lambert's cosine scales that.
  CHECK(rateOn({-1, 0}) == Approx(0.4 + 0.6 * std::sqrt(2)));
  CHECK(rateOn({1, 0}) == Approx(0.4));
  CHECK(rateOn({0, 0}, 70) < 0.2F);
}

TEST_CASE("Warmth carries on from weather.thaw, on the same scale", "[melt]") {
  float last = 0;
  for (const float thaw : {0.1F, 0.4F, 0.62F, 0.9F}) {
    const float metres = meltAt(0, thaw).state().melted;
    CHECK(metres > std::exchange(last, metres));
    snow::Melt warmed = meltAt(1, 0.05F);
    warmed.step((metres - warmed.state().melted) * 0.25F / snow::Melt::kDegreeDayFactor * kMeltDay);
    CHECK(warmed.progress() == Approx(thaw).margin(0.001));
  }
}

TEST_CASE("Fresh snow covers melted ground, and in the end makes the winter's snow whole", "[melt]") {
  snow::Melt melt = meltAt(-5, 1);
  REQUIRE(melt.state().depthLeft(0.4F, 1) == 0);
  float spare = 0;
  for (int centimetres = 1; centimetres <= 50; ++centimetres) {
    spare += melt.snow(0.01F);
    CHECK(melt.state().depthLeft(0.4F, 1) + spare == Approx(0.01 * centimetres).margin(1e-4));
  }
  CHECK_FALSE(melt.begun());
}

TEST_CASE("No weather makes snow from nothing, and any melt comes back from what it saves", "[melt][property]") {
  Random random(11);
  snow::Melt melt = meltAt(0, 0.3F);
  for (int turn = 0; turn < 2000; ++turn) {
    const float winter = random.between(0, 1);
    const float rate = random.between(0.2F, 3);
    snow::Melt::Settings settings = melt.settings();
    settings.temperature = random.between(-60, 40);
    melt.configure(settings);
    melt.snow(std::pow(10.0F, random.between(-6, 0)));
    const float before = melt.state().depthLeft(winter, rate);
    melt.step(std::pow(10.0F, random.between(-2, 5)));
    const float left = melt.state().depthLeft(winter, rate);
    REQUIRE((left >= 0 && left <= before + 1e-6F && before <= winter + 1e-6F));
    REQUIRE((melt.progress() >= 0 && melt.progress() <= 1));
    snow::Melt copy = meltAt(0, 0.3F);
    copy.restore(melt.save());
    REQUIRE(copy.state().depthLeft(winter, rate) == Approx(left).margin(1e-4));
  }
}

TEST_CASE("Ruts keep the deepest press, fade by half-lives, and are smoothed away", "[melt]") {
  snow::Ruts ruts;
  const auto pressedArea = [&] {
    float sum = 0;
    ruts.forEachSquare(vec2(0.1F), 0.4F, [&](ivec2 /*square*/, float pressed) { sum += pressed * 0.16F; });
    return sum;
  };
  ruts.press({-5, 1}, {5, 1}, 0.5F, 1);
  const float area = pressedArea();
  CHECK(area == Approx(10 * 0.8 + kPi * 0.16).epsilon(0.03));  // Its wall is half-way up at 0.8 of the radius.
  ruts.press({-5, 1}, {5, 1}, 0.5F, 0.5F);
  CHECK(pressedArea() == area);
  ruts.fadeTo(1);
  CHECK(pressedArea() == Approx(area / 2).epsilon(0.02));
  ruts.press({-5, 1}, {5, 1}, 2, -1);
  CHECK(pressedArea() == 0);
}

TEST_CASE("All the runoff of a rough bowl reaches its hollows, and soaks away with distance", "[melt][property]") {
  const snow::Runoff::Grid grid{{vec2(-10), vec2(10)}, ivec2(40)};
  Random random(GENERATE(1U, 2U, 3U));
  std::vector<float> heights(grid.count());
  for (int cell = 0; cell < grid.count(); ++cell)
    heights[cell] = 0.5F * glm::length(grid.pointOf(cell)) + random.around(0.03F);
  const snow::Runoff runoff(grid, heights, std::vector<bool>(heights.size()), vec2(0), 1);
  REQUIRE(runoff.hollows().size() == 1);
  CHECK(glm::length(grid.pointOf(runoff.hollows()[0])) < 0.5F);

  std::vector<std::uint32_t> inlets(heights.size(), snow::Runoff::kNoInlet);
  inlets[runoff.hollows()[0]] = 0;
  CHECK(std::ranges::all_of(runoff.routes(inlets, INFINITY),
                            [](const snow::Runoff::Route& route) { return route.inlet == 0 && route.share == 1; }));
  CHECK(runoff.routes(inlets, 3)[grid.indexAt({6.1F, 0.1F}).value_or(0)].share == Approx(std::exp(-2)).epsilon(0.2));
}
