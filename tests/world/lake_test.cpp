// Filling hollows, on ground that is given by a formula.
#include "world/terrain/lake.hpp"

#include <set>

#include "base/noise.hpp"
#include "support/catch.hpp"
#include "world/scene/description.hpp"

using namespace thaw;

namespace {

/// 40 m square round the origin.
scene::HeightSamples sampled(const std::function<float(vec2)>& height, ivec2 count = {161, 161}) {
  const scene::HeightSamples lattice{{vec2(-20), vec2(20)}, count};
  return {lattice.map, count, [=](ivec2 sample) { return height(lattice.pointOf(sample)); }};
}

/// Two basins at X = -8 and 8, whose beds are at 0. The saddle between them is at 2, and the map's edge at 3 or higher.
float twoBasins(vec2 point) { return glm::length(vec2(std::abs(point.x) - 8, point.y)) / 4; }

/// The samples that a plain depth-first search floods. It is empty if they reach the map's edge.
std::set<std::pair<int, int>> floodedPlainly(const scene::HeightSamples& ground, ivec2 seed, float level) {
  std::set<std::pair<int, int>> wet;
  for (std::vector<ivec2> open{seed}; !open.empty();) {
    const ivec2 sample = open.back();
    open.pop_back();
    if (ground.height(sample) >= level || !wet.emplace(sample.x, sample.y).second) continue;
    if (!ground.holds(sample - 1) || !ground.holds(sample + 1)) return {};
    for (int i = 0; i < 9; ++i) open.push_back(sample + ivec2(i % 3 - 1, i / 3 - 1));
  }
  return wet;
}

}  // namespace

TEST_CASE("A lake in a bowl ends at the circle where the bowl reaches its level", "[lake]") {
  const auto bowl = [](vec2 point) { return glm::dot(point - 2.0F, point - 2.0F) / 50; };
  const float level = GENERATE(0.5F, 2.0F, 4.5F);
  const scene::HeightSamples ground = sampled(bowl, {161, 81});
  const scene::Lake lake(ground, {4, 3}, level);
  const float radius = std::sqrt(50 * level);
  CHECK_FALSE(lake.overflows());
  CHECK(lake.depth() == Approx(level));
  CHECK(xz(lake.bottom()) == vec2(2));
  for (int i = 0; i < 100; ++i) {
    const auto at = [&](float distance) { return 2.0F + headingVector(0.0628F * static_cast<float>(i)) * distance; };
    CHECK(lake.covers(at(radius)));
    CHECK_FALSE(lake.covers(at(radius + 2 * glm::length(ground.spacing()))));
    CHECK(lake.distanceTo(at(radius + 3), 4) == Approx(2.4).margin(0.6));
    CHECK(lake.shoreCover(at(radius), level) == Approx(-0.3));
  }
}

TEST_CASE("A lake passes a saddle only once its level does, and stops at the brim", "[lake]") {
  const scene::HeightSamples ground = sampled(twoBasins);
  const scene::Lake low(ground, {-8, 0}, 1.95F);
  CHECK(low.covers({-0.3F, 0}));
  for (const float x : {0.3F, 2.0F, 8.0F}) CHECK_FALSE(low.covers({x, 0}));
  for (const float x : {2.0F, 8.0F}) CHECK(low.shoreCover({x, 0}, twoBasins({x, 0})) == 1);
  CHECK(scene::Lake(ground, {-8, 0}, 2.05F).covers({8, 0}));

  const scene::Lake full(ground, {-8, 0}, 900);
  CHECK(full.overflows());
  CHECK(full.level() == Approx(2.98).margin(0.005));
  CHECK(full.covers({8, 0}));
}

TEST_CASE("A lake floods just what a plain search does, on any ground", "[lake]") {
  Random random(5);
  int overflowing = 0;
  for (std::uint32_t round = 0; round < 40; ++round) {
    const auto hills = [&](vec2 point) { return noise(point / 3.0F, round) + glm::dot(point, point) / 500; };
    const scene::HeightSamples ground = sampled(hills, {67, 45});
    const ivec2 seed = ground.bottomBelow(ivec2(random.between(20, 45), random.between(15, 30)));
    const float level = ground.height(seed) + random.between(0.1F, 1.2F);
    const scene::Lake lake(ground, ground.pointOf(seed), level);
    CAPTURE(round, level);
    REQUIRE(lake.overflows() == floodedPlainly(ground, seed, level).empty());
    overflowing += static_cast<int>(lake.overflows());
    if (lake.overflows()) CHECK(floodedPlainly(ground, seed, lake.level() + 0.025F).empty());
    if (lake.dry()) continue;

    const auto wet = floodedPlainly(ground, seed, lake.level());
    REQUIRE_FALSE(wet.empty());
    int wrong = 0;
    for (int i = 0; i < ground.count.x * ground.count.y; ++i) {
      const ivec2 sample(i % ground.count.x, i / ground.count.x);
      if (ground.height(sample) < lake.level())
        wrong += static_cast<int>(lake.covers(ground.pointOf(sample)) != wet.contains({sample.x, sample.y}));
    }
    CHECK(wrong == 0);
  }
  CHECK(overflowing > 5);
  CHECK(overflowing < 35);
}

TEST_CASE("Water that cannot be filled as asked says why, and leaves the other bodies alone", "[lake]") {
  const scene::WaterBody pond{.centre = {0, 15}};
  const auto filled = [&](float (*height)(vec2), const std::vector<std::pair<vec2, float>>& lakes) {
    std::vector<scene::WaterBody> water{pond};
    for (const auto& [centre, level] : lakes) water.push_back({.centre = centre, .level = level, .fill = true});
    std::string said;
    for (const std::string& notice : scene::fillLakes(water, std::array{sampled(height)})) said += notice;
    CHECK(water.front() == pond);
    return std::pair(water.size() - 1, said);
  };
  const auto gives = [](const std::pair<std::size_t, std::string>& result, std::size_t lakes, std::string_view words) {
    INFO(result.second);
    CHECK(result.first == lakes);
    CHECK((words.empty() ? result.second.empty() : result.second.find(words) != std::string::npos));
  };
  gives(filled(twoBasins, {{{0, 0}, 1}}), 0, "centre is at 1.94, which is not below its level of 1");
  gives(filled(twoBasins, {{{50, 0}, 1}}), 0, "outside the terrain");
  gives(filled(twoBasins, {{{8, 0}, 7}}), 1, "brim, at 2.98");
  gives(filled([](vec2 point) { return point.x; }, {{{0, 0}, 1}}), 0, "no hollow");
  gives(filled([](vec2 /*point*/) { return 0.0F; }, {{{0, 0}, 1}}), 0, "no hollow");
  gives(filled(twoBasins, {{{8, 0}, 1}, {{-8, 0}, 1.5F}}), 2, "");
  gives(filled(twoBasins, {{{8, 0}, 1}, {{-8, 0}, 3}}), 1, "");
  gives(filled(twoBasins, {{{8, 0}, 3}, {{-8, 0}, 3}}), 1, "");
}

TEST_CASE("Finding the brim reads each height only a few times", "[lake]") {
  std::size_t reads = 0;
  const auto crater = [&](vec2 point) {
    ++reads;
    return 15 - std::abs(glm::length(point) - 15);
  };
  const scene::Lake lake(sampled(crater, {513, 513}), {0, 0}, 40);
  CHECK(lake.level() == Approx(15).margin(0.1));
  CHECK(reads < 2 * 513 * 513);
}
