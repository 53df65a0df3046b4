#include "effects/snow/maps.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr const char* kSmooth = R"("snow.ridges": 0, "snow.grain": 0, "snow.glints": 0, "snow.dirt_visibility": 0)";
constexpr const char* kTrench = R"("camera": {"position": [0, 3, 0], "target": [0, 0, 0], "fov": 40},
                                   "events": [{"type": "line", "from": [0, -9], "to": [0, 9], "radius": 0.4}])";

float redAt(engine::Engine& engine, ivec2 pixel) { return engine.linearPicture({120, 120}).at(pixel.x, pixel.y); }

}  // namespace

TEST_CASE("The mesh sinks by the displacement, unless the flat fallback is on", "[snow]") {
  const bool flat = GENERATE(false, true);
  const auto engine = onFlat(fmt::format(R"("snow.flat_fallback": {})", flat), kTrench);
  const FloatImage metres = engine->exportMap("depth", {240, 240});
  CHECK(metres.at(120, 120) == Approx(3 + (flat ? 0 : kFullDepth)).margin(0.003));
  CHECK(metres.at(10, 120) == Approx(3).margin(0.003));
  CHECK(redAt(*engine, {45, 60}) < 0.6F * redAt(*engine, {5, 60}));
}

TEST_CASE("Under a 10° sun a wall shadows the floor, and level snow has no acne", "[snow][fault]") {
  const auto engine = onFlat(fmt::format(R"({}, "sky.sun_elevation": 10, "sky.sun_direction": 270)", kSmooth), kTrench);
  const FloatImage shadowed = engine->linearPicture({240, 240});
  engine->apply(scene::Set{{{"render.shadows", false}}});
  const FloatImage bare = engine->linearPicture({240, 240});
  CHECK(shadowed.at(120, 120) < 0.5F * bare.at(120, 120));
  float worst = 0;
  for (int y = 0; y < 240; ++y) {
    for (const int x : {0, 17, 40, 60, 180, 205, 239})
      worst = std::max(worst, std::abs(shadowed.at(x, y) - bare.at(x, y)));
  }
  CHECK(worst < 1e-3F);

  engine->apply(scene::Set{{{"render.shadows", true}, {"snow.displace_shadows", false}}});
  CHECK(engine->linearPicture({240, 240}).at(120, 120) == Approx(bare.at(120, 120)));
}

TEST_CASE("At quality low, a low sun does not draw the edge of a wall's shadow out into streaks", "[snow][fault]") {
  const auto engine =
      onFlat(fmt::format(R"({}, "quality": "low", "snow.berm": 0, "sky.sun_elevation": 14, "sky.sun_direction": 270)",
                         kSmooth),
             R"("camera": {"position": [0, 3, 0], "target": [0, 0, 0], "fov": 20},
         "events": [{"type": "line", "from": [0, -2], "to": [0, 2], "radius": 0.6}])");
  constexpr int kSide = 110;  // A pixel is a centimetre of the floor.
  const FloatImage shadowed = engine->linearPicture({kSide, kSide});
  engine->apply(scene::Set{{{"render.shadows", false}}});
  const FloatImage bare = engine->linearPicture({kSide, kSide});
  std::vector<float> lit;
  for (int x = 35; x < 80; ++x) lit.push_back(shadowed.at(x, kSide / 2) / bare.at(x, kSide / 2));
  const float shade = lit.front();
  REQUIRE(shade < 0.5F);
  REQUIRE(lit.back() > 0.99F);
  // The filter spans three texels of 1.6 cm. Stretched by 1 / sin 14°, they would be 19 cm.
  const auto inPenumbra = [&](float share) { return share > shade + 0.05F && share < 0.95F; };
  CHECK(std::ranges::count_if(lit, inPenumbra) <= 6);
}

TEST_CASE("A press shows the soil between dirt_start and dirt_end", "[snow]") {
  const auto soilShare = [](float strength) {
    const auto engine = onFlat(
        R"("snow.color": [1, 0, 0], "snow.dirt_color": [0, 1, 0], "snow.dirt_visibility": 0.8, "snow.ridges": 0, "snow.rim": 0,
                                  "snow.displacement": 0, "snow.smoothness": 0, "snow.packed_smoothness": 0, "sky.sun_strength": 0, "sky.blueness": 0)",
        R"("camera": {"position": [0, 3, 0], "target": [0, 0, 0]})");
    engine->apply(scene::Stamp{{0, 0}, "round", 1, strength});
    const FloatImage picture = engine->linearPicture({64, 64});
    return picture.at(32, 32, 1) / (picture.at(32, 32, 0) + picture.at(32, 32, 1));
  };
  CHECK(soilShare(0.14F) == Approx(0).margin(0.02));
  CHECK(soilShare(0.3F) == Approx(0.4).margin(0.02));
  CHECK(soilShare(0.5F) == Approx(0.8).margin(0.02));
}

TEST_CASE("A distant trail keeps its brightness as the camera creeps along", "[snow]") {
  // Large feet: from this far a usual print is three steps of an 8-bit texel, and llvmpipe's filter rounds by one.
  const auto engine = start(fmt::format(R"({{"base": "flat", "preroll": 30, "params": {{{}, "render.shadows": false}},
      "objects": [{{"shape": "walker", "scale": 1.6, "path": [[-20, 0], [22, 0]], "speed": 1.4}}]}})",
                                        kSmooth));
  std::vector<float> darkness;
  for (int frame = 0; frame < 8; ++frame) {
    const vec3 shift = vec3(0.013F, 0, 0.031F) * static_cast<float>(frame);
    engine->camera() = {vec3(0, 30, 30) + shift, shift, 20};
    const FloatImage picture = engine->linearPicture({128, 72});
    float sum = 0;
    for (int y = 26; y < 46; ++y) {
      for (int x = 32; x < 96; ++x) {
        // A window with soft ends, so that a print that slides into it does not count as shimmer.
        const float weight = 1 - std::abs(static_cast<float>(x) - 64) / 32;
        sum += weight * std::abs(picture.at(x, y) - (picture.at(x, 25) + picture.at(x, 46)) / 2);
      }
    }
    darkness.push_back(sum);
  }
  const auto [least, most] = std::minmax_element(darkness.begin(), darkness.end());
  CHECK(*least > 0.5F);
  CHECK(*most < 1.15F * *least);
}

TEST_CASE("Refill softens a mark", "[snow]") {
  const auto steepest = [](float softening) {
    const auto engine = onFlat(
        fmt::format(R"("snow.wall_angle": 80, "snow.decay_seconds": 4, "snow.refill_softening": {})", softening));
    engine->apply(scene::Stamp{{0, 0}, "boot-left", 0.16F, 0.4F});
    play(*engine, 2);
    const FloatImage normals = engine->exportMap("snow-normal", {}, Region{vec2(-0.3F), vec2(0.3F)});
    return -lowest(normals);
  };
  CHECK(steepest(1) < 0.75F * steepest(0));
}
