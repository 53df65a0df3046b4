#include "effects/snow/pack/pack.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "effects/snow/pack/drifts.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

void settlePack(snow::Pack& pack) {
  for (int step = 0; step < 3000 && !pack.atRest(); ++step) pack.step();
  REQUIRE(pack.atRest());
}

/// Level snow, with a wall 1 m high and 16 m long across the Z axis.
snow::Drifts driftsWithWall(float depth) {
  snow::Drifts drifts;
  std::vector<snow::Drifts::Site> sites(std::size_t{snow::Drifts::kSide} * snow::Drifts::kSide, {.cover = 1});
  for (int node = 0; node < std::ssize(sites); ++node) {
    const vec2 point = glm::abs(drifts.pointOf(node));
    sites[node].wall = point.x < 8 && point.y < 0.1F ? 1 : 0;
  }
  drifts.setSites(std::move(sites), depth);
  return drifts;
}

}  // namespace

TEST_CASE("A heap slumps to the angle of repose in every direction, and keeps its volume", "[snow][pack]") {
  const float degrees = GENERATE(25.0F, 40.0F, 55.0F);
  const float slope = std::tan(glm::radians(degrees));
  snow::Pack pack(snow::levelGround(0.3F));
  pack.setRepose({slope, 3});
  const vec2 middle(0.31F, -1.7F);
  for (int load = 0; load < 100; ++load) {
    pack.heap(middle, 0.3F, 0.02F);
    pack.step();
  }
  settlePack(pack);
  CHECK(pack.volume() == Approx(2).epsilon(0.001));
  const float radius = std::cbrt(3 * 2 / (kPi * slope));
  for (int turn = 0; turn < 24; ++turn) {
    const vec2 way = headingVector(static_cast<float>(turn) * kPi / 12) * radius;
    const float rise = pack.liftAt(middle + 0.3F * way) - pack.liftAt(middle + 0.8F * way);
    CHECK(glm::degrees(std::atan(rise / (0.5F * radius))) == Approx(degrees).margin(2));
  }
}

TEST_CASE("A blade clears its way, with a bow ahead and ridges beside", "[snow][pack]") {
  snow::Pack pack(snow::levelGround(0.3F));
  for (int step = 0; step < 200; ++step) {
    const float along = 0.02F * static_cast<float>(step);
    pack.push({.from = {0, along}, .to = {0, along + 0.02F}, .halfSize = {0.4F, 0.1F}, .bite = 1.0F});
    pack.step();
  }
  CHECK(pack.volume() == 0);
  CHECK(pack.liftAt({0, 2.5F}) == Approx(-0.3).margin(0.03));
  CHECK(pack.liftAt({0, 4.25F}) > 0.2F);
  CHECK(pack.liftAt({0.65F, 2.5F}) > 0.05F);
  CHECK(pack.liftAt({-0.65F, 2.5F}) > 0.05F);
  CHECK(pack.liftAt({2, 2.5F}) == 0);
}

TEST_CASE("Any pushing on any ground keeps the volume, leaves no hole under the soil, and comes to rest",
          "[snow][pack]") {
  const std::uint32_t seed = GENERATE(1, 2, 3);
  Random random(seed);
  const auto depthAt = [&](vec2 point) { return 0.2F + 0.15F * noise(point, seed); };
  snow::Pack pack([&](vec2 corner, snow::PageGround& ground) {
    snow::forEachCellWithHalo([&](ivec2 cell) {
      const vec2 point = corner + vec2(cell) * snow::kPackCell;
      ground.top[cell] = 500 + 0.9F * noise(point / 2.0F, seed + 7);
      ground.depth[cell] = depthAt(point);
      ground.open[cell] = std::abs(point.x - 1) < 0.1F ? 0 : 1;
    });
  });
  double added = 0;
  for (int stroke = 0; stroke < 12; ++stroke) {
    const vec2 from{random.around(3), random.around(3)};
    const snow::Blade blade{from,
                            from + vec2{random.around(2), random.around(2)},
                            {random.between(0.05F, 0.6F), 0.15F},
                            random.around(3),
                            stroke % 2 == 0,
                            random.between(0.3F, 1)};
    pack.push(blade);
    if (stroke % 4 == 0) added += pack.heap(from, 0.5F, random.around(0.5F));
    if (stroke % 4 == 2) added -= pack.take({.from = from, .to = blade.to, .halfSize = vec2(0.2F)});
    pack.step();
  }
  settlePack(pack);
  CHECK(pack.volume() == Approx(added).margin(1e-5));
  float thinnest = 1;
  float inWall = 0;
  for (int cell = 0; cell < 160 * 160; ++cell) {
    const vec2 point = (vec2(cell % 160, cell / 160) - 80.0F) * snow::kPackCell;
    thinnest = std::min(thinnest, depthAt(point) + pack.liftAt(point));
    if (point.x == 1) inWall = std::max(inWall, std::abs(pack.liftAt(point)));
  }
  CHECK(thinnest >= -1e-6F);
  CHECK(inWall == 0);
}

TEST_CASE("A huge heap stays finite and bounded at any repose", "[snow][pack]") {
  const float slope = GENERATE(0.0F, 57.0F);
  snow::Pack pack(snow::levelGround(0.14F));
  pack.setRepose({slope, 57});
  pack.heap(vec2(0), 0.4F, 10'000);
  for (int step = 0; step < 4; ++step) pack.step();
  CHECK(pack.volume() == Approx(10'000).epsilon(0.001));
  CHECK(pack.liftAt(vec2(0)) < 1000);
  CHECK(pack.pages().size() <= snow::Pack::kMostPages);
}

TEST_CASE("Restoring the pack round a place leaves the rest as it is", "[snow][pack]") {
  snow::Pack pack(snow::levelGround(0.3F));
  pack.heap({-9, 0}, 0.5F, 0.25F);
  settlePack(pack);
  const snow::PackState before = pack.state();
  pack.heap({0, 0}, 0.3F, 20);
  pack.heap({12, 0}, 0.5F, 0.5F);
  pack.step();
  pack.restoreFrom(before, std::array{Region{vec2(-0.3F), vec2(0.3F)}});
  CHECK(pack.volume() == Approx(0.75).epsilon(0.001));
}

TEST_CASE("The wind scours open ground, and builds a long drift behind a wall", "[snow][pack]") {
  const float heading = GENERATE(0.0F, 0.4F, kPi);
  const vec2 wind = headingVector(heading);
  snow::Drifts drifts = driftsWithWall(0.3F);
  for (int step = 0; step < 64; ++step) drifts.step({0, 1, wind}, 600, [] {});
  const float open = drifts.liftAt({40, 0});
  CHECK(open < -0.03F);
  CHECK(drifts.liftAt(wind * 5.0F) > 0.1F);
  CHECK(drifts.liftAt(wind * 15.0F) < 0);
  vec2 held(0);  // Before the wall and behind it.
  for (int i = 1; i < 100; ++i) {
    const vec2 offset = wind * (0.1F * static_cast<float>(i));
    held += glm::max(vec2(drifts.liftAt(-offset), drifts.liftAt(offset)), 0.0F);
  }
  CHECK(held.x > 0);
  CHECK(held.y > 2 * held.x);
}
