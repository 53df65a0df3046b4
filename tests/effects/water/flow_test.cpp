#include "effects/water/flow/flow.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "effects/water/flow/falls.hpp"
#include "support/catch.hpp"

using namespace thaw;

namespace {

constexpr float kFlowStep = 1.0F / 60;

water::Flow flowOver(const std::function<float(vec2)>& bed, water::Flow::Settings settings) {
  water::Flow flow([bed](ivec2 place, water::FlowGround& ground) {
    const water::FlowPage page{place};
    for (int i = 0; i < water::kFlowPageCells; ++i) ground.bed[i] = bed(page.pointOf(i));
  });
  flow.configure(settings);
  return flow;
}

void runFlow(
    water::Flow& flow, float seconds, const std::function<void()>& each = [] {}) {
  for (int step = 0; step < std::lround(seconds / kFlowStep); ++step) {
    each();
    flow.step(kFlowStep);
  }
}

float flowDepthAt(const water::Flow& flow, vec2 point) {
  return flow.sampleAt(point).value_or(water::FlowSample{}).depth;
}

/// A bed with walls along both sides of a channel that is 1 m wide.
std::function<float(vec2)> channelOf(const std::function<float(float)>& bed) {
  return [bed](vec2 point) { return bed(point.x) + (point.y > 1 && point.y < 2 ? 0.0F : 30.0F); };
}

}  // namespace

TEST_CASE("A lake over any bed stays level and still, and then sleeps", "[water][flow]") {
  const float level = GENERATE(0.0F, 900.0F);
  const auto bed = [=](vec2 point) {
    return level - 0.5F + 0.03F * glm::dot(point, point) + 0.5F * noise(point * 1.5F, 4);
  };
  water::Flow flow = flowOver(bed, {.friction = 0});
  flow.wake({vec2(-7), vec2(7)});
  for (const auto& page : flow.pages()) {
    for (int i = 0; i < water::kFlowPageCells; ++i) page->water->depth[i] = std::max(level - page->ground.bed[i], 0.0F);
  }
  float stray = 0;
  float speed = 0;
  runFlow(flow, 1, [&] {
    for (const water::FlowPage* page : flow.stepped()) {
      for (int i = 0; i < water::kFlowPageCells; i += 3) {
        stray = std::max(stray, std::abs(page->water->depth[i] - std::max(level - page->ground.bed[i], 0.0F)));
        speed = std::max({speed, std::abs(page->water->velocityX[i]), std::abs(page->water->velocityZ[i])});
      }
    }
  });
  CHECK(stray < 1e-4F);
  CHECK(speed < 1e-3F);
  CHECK(flow.atRest());
  CHECK(flowDepthAt(flow, {0.5F, 0.5F}) > 0);
}

TEST_CASE("A dam break follows Ritter's solution", "[water][flow]") {
  const float depth = GENERATE(0.3F, 1.0F, 4.0F);
  const float wave = std::sqrt(kGravity * depth);
  const float seconds = std::round(5 / wave * 60) / 60;
  water::Flow flow = flowOver(channelOf([](float /*x*/) { return 0; }), {.friction = 0});
  flow.pour({{-20, 1}, {0, 2}}, depth);
  runFlow(flow, seconds);
  CHECK(flowDepthAt(flow, {0, 1.5F}) == Approx(4 * depth / 9).epsilon(0.05));
  float front = 0;
  while (flowDepthAt(flow, {front, 1.5F}) > depth / 20) front += 0.02F;
  CHECK(front == Approx(1.33 * wave * seconds).epsilon(0.1));
  CHECK(flow.volume() == Approx(20 * depth).epsilon(1e-5));
}

TEST_CASE("Steady flow down a slope has Manning's depth, and leaves the field without piling up", "[water][flow]") {
  const auto [slope, friction, discharge] =
      GENERATE(std::tuple(0.02F, 0.05F, 0.05F), std::tuple(0.05F, 0.03F, 0.1F), std::tuple(0.3F, 0.06F, 0.02F));
  const float way = GENERATE(1.0F, -1.0F);
  const float fall = slope * way;
  water::Flow flow = flowOver(channelOf([=](float x) { return -fall * x + (x * way < -11 ? 5.0F : 0.0F); }),
                              {.friction = friction, .field = {vec2(-12), vec2(12)}});
  const float inflow = discharge;
  runFlow(flow, 55, [&] { flow.pour({{-10.5F * way - 0.5F, 1}, {-10.5F * way + 0.5F, 2}}, inflow * kFlowStep); });
  const float normal = std::pow(friction * discharge / std::sqrt(slope), 0.6F);
  CHECK(flowDepthAt(flow, {4 * way, 1.5F}) == Approx(normal).epsilon(0.05));
  CHECK(flowDepthAt(flow, {11.8F * way, 1.5F}) < 1.05F * normal);
}

TEST_CASE("Cliffs, columns and torrents keep their volume and raise no spike", "[water][flow]") {
  const auto seed = GENERATE(1U, 2U, 3U);
  Random random(seed);
  const auto bed = [=](vec2 point) {
    const float wall = std::max(std::abs(point.x), std::abs(point.y)) > 5.5F ? 100.0F : 0.0F;
    return wall + noise(point / 1.5F, seed) + (noise(point / 4.0F, seed + 9) > 0 ? 4.0F : 0.0F);
  };
  water::Flow flow = flowOver(bed, {.friction = seed == 1 ? 0 : 0.03F});
  water::Falls falls;
  const vec2 corner{random.between(-4, 2), random.between(-4, 2)};
  const vec2 spring{random.between(-4, 4), random.between(-4, 4)};
  double added = flow.pour({corner, corner + 2.0F}, 10);
  float highest = 0;
  for (int step = 0; step < 180; ++step) {
    if (seed > 1) added += flow.add(spring, 1, 100 * kFlowStep);
    flow.block({random.between(-4, 4), random.between(-4, 4)}, 0.2F);
    flow.step(kFlowStep);
    falls.step(flow, kFlowStep);
    for (const auto& page : flow.pages()) highest = std::max(highest, *std::ranges::max_element(page->water->depth));
  }
  CHECK(highest < 15);
  CHECK(std::isfinite(flow.volume()));
  CHECK(flow.volume() + falls.volume() == Approx(added).epsilon(1e-4));
}
