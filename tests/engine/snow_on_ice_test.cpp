#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/engine.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/waters.hpp"

using namespace thaw;

namespace {

/// A pond after two hours of heavy snow, which is 8 cm.
std::unique_ptr<engine::Engine> snowedOnPond(float ice, const std::string& members = R"("preroll": 0)") {
  auto engine = test::start(fmt::format(R"({{"base": "flat", "water": [{{"size": [8, 8], "level": -0.3, "depth": 1}}],
    "camera": {{"position": [0, 6, 0.001], "target": [0, 0, 0], "fov": 30}},
    "params": {{"ice.thickness": {}, "weather.snowfall": 1, "weather.time_lapse": 432000, "water.resolution": 256,
                "render.particles": false}}, {}}})",
                                        ice, members));
  engine->step();
  engine->apply(scene::Set{{{"weather.snowfall", 0.0F}, {"weather.time_lapse", 1.0F}}});
  engine->advanceTo(0.2);
  return engine;
}

scene::Snowpack::Column columnOnPond(engine::Engine& engine, vec2 point) {
  return engine.scene().snowpack().columnAt(point);
}

/// The water that the snow round the pond would give, and that which the pond has gained.
double waterOfPond(engine::Engine& engine) {
  const FloatImage pack = engine.exportMap("snow-pack", {}, Region{vec2(-6), vec2(6)});
  double sum = 0;
  for (const float depth : pack.values) sum += depth;
  return sum * 144 / static_cast<double>(pack.values.size()) * 0.2 + engine.scene().waters().volume();
}

}  // namespace

TEST_CASE("Snow lies on ice and on its shore, and not on open water", "[engine][ice][pack]") {
  const auto engine = snowedOnPond(0.2F);
  CHECK(columnOnPond(*engine, {0, 0}).top == Approx(-0.3 + 0.083 * 0.2 + 0.08).margin(0.001));
  for (float x = 0; x < 7; x += 0.1F) CHECK(columnOnPond(*engine, {x, 0}).depth > 0.075F);
  CHECK(columnOnPond(*snowedOnPond(0), {0, 0}).depth == 0);
}

TEST_CASE("Snow on ice is drawn at its height, and is shovelled off to the bare ice", "[engine][ice][pack]") {
  constexpr ivec2 kSize{65, 65};
  const auto engine = snowedOnPond(0.1F);
  const double before = waterOfPond(*engine);
  engine->apply(scene::Shovel{{0, -3}, {0, 5}, 0.4F});
  engine->advanceTo(0.6);
  CHECK(columnOnPond(*engine, {0, 0}).depth < 0.002F);
  CHECK(waterOfPond(*engine) == Approx(before).margin(0.002));

  const FloatImage depth = engine->exportMap("depth", kSize);
  CHECK(6 - depth.at(60, 32) == Approx(columnOnPond(*engine, {1.5F, 0}).top).margin(0.01));
  CHECK(6 - depth.at(32, 32) == Approx(-0.3).margin(0.01));
  const FloatImage picture = engine->linearPicture(kSize);
  // Ice has bright cracks and bubbles, and the banks cast shadows, so whole columns are compared.
  vec2 pathAndSnow(0);
  for (int y = 0; y < kSize.y; ++y) pathAndSnow += vec2(picture.at(32, y), picture.at(60, y));
  CHECK(pathAndSnow[0] < 0.5F * pathAndSnow[1]);
  const auto hit = engine->scene().pick({{1.5F, 5, 0}, {0, -1, 0}}, false);
  CHECK(hit.value_or(scene::Hit()).point.y == Approx(columnOnPond(*engine, {1.5F, 0}).top).margin(0.005));
}

TEST_CASE("A walker stands in the snow on ice, and leaves prints in it", "[engine][ice][pack]") {
  const auto engine =
      snowedOnPond(0.2F, R"("objects": [{"shape": "walker", "path": [[-2, 0], [2, 0]], "speed": 1.5}])");
  engine->advanceTo(1.5);
  const FloatImage prints = engine->exportMap("snow-depth", {}, Region{{-1.5F, -0.5F}, {0, 0.5F}});
  CHECK(*std::max_element(prints.values.begin(), prints.values.end()) > 0.03F);
  CHECK(engine->scene().objects()[0].transform[3].y == Approx(-0.25).margin(0.05));
}

TEST_CASE("Snow whose ice has gone goes into the water", "[engine][ice][pack]") {
  const auto engine = snowedOnPond(0.1F);
  engine->apply(scene::Shovel{{-2, 1}, {2, 1}, 0.4F});
  engine->apply(scene::Heap{{0, -1}, 0.4F, 0.5F});
  engine->advanceTo(0.5);
  const double before = waterOfPond(*engine);
  engine->apply(scene::Set{{{"ice.thickness", 0.0F}}});
  engine->advanceTo(1.5);
  for (const vec2 point : {vec2(0, -1), vec2(0, 1), vec2(2.3F, 1), vec2(0)})
    CHECK(columnOnPond(*engine, point).depth == 0);
  const double gained = engine->scene().waters().volume();
  CHECK(gained > 0.2 * 0.08 * 45);
  CHECK(waterOfPond(*engine) == Approx(before).margin(0.01 * gained));
}
