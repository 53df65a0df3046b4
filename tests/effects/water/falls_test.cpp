#include "effects/water/flow/falls.hpp"

#include <algorithm>

#include "support/catch.hpp"

using namespace thaw;

namespace {

/// A chute 1.5 m wide that runs along X, and ends at x = 0, `height` above a floor that drains off the field.
struct Ledge {
  static constexpr float kStep = 1.0F / 60;
  static constexpr float kMiddle = 2;

  water::Flow flow;
  water::Falls falls;
  float discharge;
  double added = 0;

  Ledge(float height, float cubicMetresPerSecond)
      : flow([height](ivec2 place, water::FlowGround& ground) {
          const water::FlowPage page{place};
          for (int i = 0; i < water::kFlowPageCells; ++i) {
            const vec2 point = page.pointOf(i);
            const bool isWall = std::abs(point.y - kMiddle) > 0.75F || point.x < -3.5F;
            ground.bed[i] = point.x > 0 ? 0 : height + (isWall ? 5.0F : 0.0F);
          }
        }),
        discharge(cubicMetresPerSecond) {
    flow.configure({.friction = 0.02F, .field = {vec2(-4, 0), vec2(4)}});
  }

  void run(float seconds, const water::Falls::Obstacles& obstacles = {}) {
    for (long step = std::lround(seconds / kStep); step > 0; --step) {
      added += flow.pour({{-3.5F, kMiddle - 0.75F}, {-2.5F, kMiddle + 0.75F}}, discharge * kStep / 1.5F);
      flow.step(kStep);
      falls.step(flow, kStep, obstacles);
    }
  }

  /// The metres of the curtain's width that are a hole, in the row that is nearest to a height.
  [[nodiscard]] float holeAt(float height) const {
    const auto& row = *std::ranges::min_element(falls.rows(), {}, [&](const water::Falls::Row& each) {
      return each.parcels.empty() ? INFINITY : std::abs(each.parcels[each.parcels.size() / 2].at.y - height);
    });
    const auto isOpen = [](const water::Falls::Parcel& parcel) { return parcel.gap > 0; };
    return static_cast<float>(std::ranges::count_if(row.parcels, isOpen)) * water::kFlowCell;
  }

  /// The cubic metres a second that land, or that strike an obstacle.
  [[nodiscard]] float arriving(bool onObstacle) const {
    float sum = 0;
    for (const auto& impact : falls.impacts()) sum += impact.obstacle.has_value() == onObstacle ? impact.flow : 0;
    return sum;
  }
};

/// A level shelf across the middle of the curtain.
water::Falls::Obstacles shelfAt(float height, float width) {
  const Box bounds{{0, height, Ledge::kMiddle - width / 2}, {4, height, Ledge::kMiddle + width / 2}};
  const auto cast = [=](vec3 from, vec3 to) -> std::optional<water::Falls::Strike> {
    if (from.y < height || to.y >= height || std::abs(to.z - Ledge::kMiddle) > width / 2) return {};
    return water::Falls::Strike{atHeight(xz(to), height), {0, 1, 0}};
  };
  return [=](const Box& /*reach*/) { return std::vector<water::Falls::Obstacle>{{7, bounds, cast}}; };
}

}  // namespace

TEST_CASE("A fall of height z that is left at speed u lands u sqrt(2 z / g) away", "[water][falls]") {
  const float height = GENERATE(1.0F, 2.5F, 8.0F);
  const float discharge = GENERATE(0.05F, 0.4F);
  CAPTURE(height, discharge);
  Ledge ledge(height, discharge);
  ledge.run(22);
  const std::optional<water::FlowSample> brink = ledge.flow.sampleAt({-water::kFlowCell / 2, Ledge::kMiddle});
  REQUIRE(brink);
  REQUIRE(!ledge.falls.impacts().empty());
  const float speed = discharge / (1.5F * brink->depth);
  for (const water::Falls::Impact& impact : ledge.falls.impacts())
    CHECK(impact.at.x == Approx(speed * std::sqrt(2 * height / kGravity)).epsilon(0.1));
  CHECK(ledge.arriving(false) == Approx(discharge).epsilon(0.03));
}

TEST_CASE("A curtain parts round an obstacle, closes below it, and loses no water", "[water][falls]") {
  const float width = GENERATE(0.25F, 0.5F);
  Ledge ledge(6, 0.15F);
  ledge.run(14, shelfAt(5, width));
  CHECK(ledge.holeAt(5.6F) == 0);
  CHECK(ledge.holeAt(4.8F) == Approx(width).margin(water::kFlowCell));
  CHECK(ledge.holeAt(1) == 0);
  CHECK(ledge.arriving(true) == Approx(0.15 * width / 1.5).epsilon(0.1));
  CHECK(ledge.arriving(false) == Approx(0.15).epsilon(0.03));

  SECTION("It is whole again once the obstacle has gone") { ledge.run(0.5F); }
  SECTION("It passes through if parting is off, which other water does not switch on") {
    ledge.falls.setParting(false);
    ledge.falls.takeWaterOf({});
    ledge.run(1.5F, shelfAt(5, width));
  }
  CHECK(ledge.holeAt(4.8F) == 0);
  CHECK(ledge.arriving(true) == 0);
}
