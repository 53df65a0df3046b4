#include "effects/snow/maps.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

std::string going(const std::string& object) {
  return fmt::format(R"("objects": [{{{}, "path": [[0, -2], [0, 2]], "speed": 2}}])", object);
}

/// Depths across a track that runs along Z, from x = -1 to 1.
std::vector<float> crossSection(engine::Engine& engine) { return depthMap(engine, {-1, 0}, {1, 0.01F}).values; }

}  // namespace

TEST_CASE("A ball leaves its own arc, and rides at the bottom of it", "[snow][fault]") {
  const auto engine = onFlat({}, going(R"("shape": "sphere", "size": 1)"));
  play(*engine, 2);
  const std::vector<float> section = crossSection(*engine);
  const float sunk = -engine->scene().objects()[0].bounds().centre().y + 0.5F;
  CHECK(sunk > 0.03F);
  for (const int centimetres : {0, 10, 20, -15}) {
    const float x = (static_cast<float>(centimetres) + 0.5F) / 100;
    CHECK(section[100 + centimetres] == Approx(sunk - 0.5F + std::sqrt(0.25F - x * x)).margin(0.005));
  }
}

TEST_CASE("A box leaves a flat floor of its own width, between walls at the natural slope", "[snow][fault]") {
  const float angle = GENERATE(35.0F, 70.0F);
  const auto engine = onFlat(fmt::format(R"("snow.wall_angle": {})", angle), going(R"("shape": "box", "size": 0.6)"));
  play(*engine, 2);
  const std::vector<float> section = crossSection(*engine);
  const float sunk = -engine->scene().objects()[0].bounds().min.y;
  for (const int x : {72, 100, 127}) CHECK(section[x] == Approx(sunk).margin(0.001));
  float steepest = 0;
  for (std::size_t x = 1; x < section.size(); ++x)
    steepest = std::max(steepest, std::abs(section[x] - section[x - 1]) / 0.01F);
  CHECK(glm::degrees(std::atan(steepest)) == Approx(angle).margin(2));
  // No fluting: the wall is as high all the way along.
  const FloatImage wall = depthMap(*engine, {0.32F, -1}, {0.33F, 1});
  CHECK(lowest(wall) > 0);
  CHECK(highest(wall) - lowest(wall) < 0.003F);
}

TEST_CASE("A sledge and a pair of skis each leave two lines", "[snow]") {
  const auto engine = onFlat({}, going(GENERATE(R"("shape": "sledge")", R"("shape": "skis")")));
  play(*engine, 2);
  const std::vector<float> section = crossSection(*engine);
  CHECK(countRuns(section, 0.8F * *std::max_element(section.begin(), section.end())) == 2);
}

TEST_CASE("A fast curve leaves the same unbroken trench at any frame rate, smooth or stuttered", "[snow][fault]") {
  constexpr float kRadius = 4;
  const auto onCurve = [](float part) { return headingVector(part * kPi) * kRadius; };
  std::string path;
  for (int i = 0; i <= 64; ++i) {
    const vec2 point = onCurve(static_cast<float>(i) / 64);
    path += fmt::format("{}[{}, {}]", i > 0 ? "," : "", point.x, point.y);
  }
  const auto trench = [&](const std::vector<double>& frameTimes) {
    const auto engine =
        onFlat({}, fmt::format(R"("objects": [{{"shape": "sphere", "size": 0.5, "path": [{}], "speed": 20}}])", path));
    for (const double time : frameTimes) engine->advanceTo(time);
    play(*engine, 0.8, frameTimes.empty() ? 240 : 15);
    return depthMap(*engine, {-1, -5}, {5, 5});
  };
  const FloatImage smooth = trench({});
  CHECK(largestDifference(smooth, trench({1.0 / 15})) == 0);
  CHECK(largestDifference(smooth, trench({0.003, 0.21, 0.211, 0.5})) == 0);
  for (int i = 0; i <= 400; ++i) {
    const ivec2 texel((onCurve(static_cast<float>(i) / 400) + vec2(1, 5)) * 100.0F);
    CHECK(smooth.at(texel.x, texel.y) > 0.96F * highest(smooth));
  }
}

TEST_CASE("Crossing a plank above the snow changes nothing below", "[snow][fault]") {
  const std::string shape = GENERATE("walker", "sphere");
  const auto engine =
      onFlat({}, fmt::format(R"("objects": [{{"shape": "box", "size": [1.5, 0.05, 4], "position": [0, 0.1, 0]}},
                                                {{"shape": "{}", "path": [[0, -4], [0, 4]], "speed": 2}}])",
                             shape));
  play(*engine, 4);
  CHECK(highest(depthMap(*engine, {-1, -1.4F}, {1, 1.4F})) == 0);
  CHECK(highest(depthMap(*engine, {-1, -4}, {1, -2.5F})) > 0.03F);
  CHECK(highest(depthMap(*engine, {-1, 3}, {1, 4})) > 0.03F);
}

TEST_CASE("A bounce shorter than a frame leaves its mark", "[snow][fault]") {
  const auto engine =
      onFlat({}, R"("objects": [{"shape": "sphere", "size": 0.4, "position": [0, 5, 0], "falls": true}])");
  play(*engine, 0.8, 5);
  CHECK(depthAt(*engine, {0, 0}) == 0);
  play(*engine, 1.2, 5);
  CHECK(engine->scene().objects()[0].bounds().min.y > 0.1F);
  CHECK(depthAt(*engine, {0, 0}) > 0.03F);
}

TEST_CASE("Something at rest presses once and then draws nothing", "[snow]") {
  const auto engine =
      onFlat(R"("snow.decay_seconds": 1)", R"("objects": [{"shape": "box", "size": 0.5, "at": [1, 1]}])");
  CHECK(depthAt(*engine, {1, 1}) > 0.03F);
  play(*engine, 2);
  CHECK(engine->snowField().usage().pages == 0);
}

TEST_CASE("A walker leaves separate left and right prints that follow its feet", "[snow][correction]") {
  const auto engine = onFlat({}, R"("objects": [{"shape": "walker", "path": [[0, -4], [0, 4]], "speed": 1.4}])");
  play(*engine, 5);
  const float deep = 0.7F * engine->scene().objects()[0].shape->press * kFullDepth;
  const std::vector<float> left = deepestByRow(depthMap(*engine, {0.06F, -3}, {0.4F, 2}));
  const std::vector<float> right = deepestByRow(depthMap(*engine, {-0.4F, -3}, {-0.06F, 2}));
  for (const auto& side : {left, right}) {
    const int prints = countRuns(side, 0.01F);
    CHECK(prints >= 4);
    CHECK(prints <= 6);
    // A print that lay any other way than along the walk would be shorter than its sole.
    CHECK(std::count_if(side.begin(), side.end(), [&](float depth) { return depth > deep; }) > 23 * (prints - 1));
  }
  for (std::size_t row = 0; row < left.size(); ++row) CHECK(std::min(left[row], right[row]) < deep);
  CHECK(highest(depthMap(*engine, {0.3F, -3}, {1, 2})) == 0);
}

TEST_CASE("Running prints are heavier at the toe", "[snow]") {
  const auto deepest = [](float speed) {
    const auto engine =
        onFlat({}, fmt::format(R"("objects": [{{"shape": "walker", "path": [[0, -9], [0, 9]], "speed": {}}}])", speed));
    play(*engine, 14 / speed);
    const FloatImage map = depthMap(*engine, {-0.5F, -3}, {0.5F, 3});
    std::vector<float> pressed;
    std::copy_if(map.values.begin(), map.values.end(), std::back_inserter(pressed),
                 [](float depth) { return depth > 0.02F; });
    std::sort(pressed.begin(), pressed.end());
    return pressed.back() / pressed[pressed.size() / 2];
  };
  CHECK(deepest(4.5F) > 1.25F * deepest(1.4F));
}

TEST_CASE("Two kilometres of walking fit in the pool at full resolution", "[snow]") {
  std::string walkers;
  for (int i = 0; i < 12; ++i) {
    // Slantwise, which crosses the most pages.
    walkers += fmt::format(R"({}{{"shape": "walker", "path": [[{}, -65], [{}, 60]], "speed": 1.4}})", i > 0 ? "," : "",
                           -95 + 7 * i, 16 + 7 * i);
  }
  const auto engine = start(fmt::format(R"({{"base": "flat", "preroll": 120, "objects": [{}]}})", walkers));
  const snow::Field::Usage usage = engine->snowField().usage();
  CAPTURE(usage.pages, usage.capacity);
  CHECK(usage.coarsened == 0);
  CHECK(usage.capacity * snow::Atlas::kSlotBytes <= 256U << 20U);
  CHECK(highest(depthMap(*engine, {-96, -66}, {-93, -63})) > 0.03F);
}

TEST_CASE("The snow thins to nothing at the shore, and no mark goes below the ground", "[snow]") {
  const auto engine = onFlat({}, R"("terrain": "rolling", "water": [{"centre": [0, 0], "size": [10, 10]}],
                                    "events": [{"type": "line", "from": [0, 0], "to": [12, 0]}])");
  const FloatImage map = depthMap(*engine, {0, 0}, {12, 0.01F});
  for (int x = 0; x < map.size.x; x += 10) {
    const vec2 point((static_cast<float>(x) + 0.5F) / 100, 0.005F);
    CHECK(map.at(x, 0) == Approx(kFullDepth * engine->scene().terrain().at(point).cover).margin(0.004));
    if (engine->scene().bodyAt(point) != nullptr) CHECK(map.at(x, 0) == 0);
  }
  CHECK(map.values.back() > 0.6F * kFullDepth);
}

TEST_CASE("The footprint parameters set a walker's step, and the size, depth and turn of its prints", "[snow]") {
  const auto engine = onFlat(R"("snow.footprint_interval": 0.8, "snow.footprint_radius": 0.1,
                                "snow.footprint_strength": 0.3, "snow.footprint_turn": 60)",
                             R"("objects": [{"shape": "walker", "path": [[0, -5], [0, 5]], "speed": 2}])");
  engine->advanceTo(1);
  std::vector<scene::Stamp> soles;
  for (int step = 0; step < 200; ++step) {
    engine->step();
    std::ranges::copy_if(engine->contacts().stamps, std::back_inserter(soles),
                         [](const scene::Stamp& stamp) { return stamp.brush != "toe"; });
  }
  REQUIRE(soles.size() >= 8);
  CHECK((soles[7].at.y - soles[0].at.y) / 7 == Approx(0.8).epsilon(0.02));
  CHECK(soles[0].radius == Approx(0.1));
  CHECK(soles[0].strength == Approx(0.3).epsilon(0.1));
  const auto [least, most] = std::ranges::minmax(soles, {}, &scene::Stamp::angle);
  CHECK(most.angle - least.angle > 45);
}

TEST_CASE("With the line brush, a box leaves the trench of a line as wide as itself", "[snow]") {
  const auto dragged = onFlat(R"("snow.object_brush": "line")", going(R"("shape": "box", "size": 0.6)"));
  play(*dragged, 2);
  const auto drawn = onFlat();
  drawn->apply(scene::Line{{0, -2}, {0, 2}, 0.3F, 0.6F});
  CHECK(largestDifference(depthMap(*dragged, {-1, -3}, {1, 3}), depthMap(*drawn, {-1, -3}, {1, 3})) < 0.001F);
}
