#include "base/noise.hpp"
#include "effects/snow/brushes.hpp"
#include "effects/snow/maps.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test;
using scene::Line;
using scene::Stamp;

TEST_CASE("A round brush presses its centre by its strength, and nothing past its radius", "[snow]") {
  const auto engine = onFlat();
  engine->apply(Stamp{{1, 2}, "round", 0.3F, 0.5F});
  CHECK(depthAt(*engine, {1, 2}) == Approx(0.5F * kFullDepth).epsilon(0.002));
  CHECK(depthAt(*engine, {1.28F, 2}) > 0);
  CHECK(depthAt(*engine, {1.32F, 2}) == 0);
  CHECK(depthAt(*engine, {2, 1}) == 0);
}

TEST_CASE("Brushes keep the deeper mark, whatever their order", "[snow][property]") {
  const auto forwards = onFlat(R"("snow.berm": 0.3, "snow.crumble": 1)");
  const auto backwards = onFlat(R"("snow.berm": 0.3, "snow.crumble": 1)");
  Random random(GENERATE(1, 2));
  std::vector<scene::Action> marks;
  for (int i = 0; i < 12; ++i) {
    const vec2 at(random.around(1), random.around(1));
    marks.emplace_back(Line{at, at + vec2(random.around(1), random.around(1)), random.between(0.05F, 0.3F),
                            random.between(0.1F, 0.8F)});
    marks.emplace_back(Stamp{-at, "paw", random.between(0.1F, 0.3F), random.between(0.1F, 0.8F), random.around(180)});
  }
  for (const scene::Action& mark : marks) {
    forwards->apply(mark);
    forwards->apply(mark);
  }
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) backwards->apply(*mark);
  const FloatImage map = depthMap(*forwards, vec2(-2.5F), vec2(2.5F));
  CHECK(largestDifference(map, depthMap(*backwards, vec2(-2.5F), vec2(2.5F))) < 3e-4F);
  CHECK(highest(map) <= 0.8F * kFullDepth * 1.002F);
  CHECK(highest(map) > 0.5F * kFullDepth);
}

TEST_CASE("Depth follows the decay formula within 1% at any frame rate", "[snow][fault]") {
  const double decay = GENERATE(5.0, 60.0, 600.0);
  const double fps = GENERATE(15.0, 60.0, 240.0);
  const auto engine =
      onFlat(fmt::format(R"("snow.decay_seconds": {}, "snow.berm": 0.3)", decay),
             R"("events": [{"time": 0, "type": "stamp", "at": [0, 0]}, {"time": 1, "type": "stamp", "at": [2, 0]}])");
  for (const double share : {0.2, 0.5, 1.0}) {
    play(*engine, decay * share, fps);
    CHECK(depthAt(*engine, {0, 0}) == Approx(kFullDepth * std::pow(0.01, share)).epsilon(0.01));
    CHECK(depthAt(*engine, {2, 0}) == Approx(kFullDepth * std::pow(0.01, share - 1 / decay)).epsilon(0.01));
  }
}

TEST_CASE("Decaying in every step, as the tutorial does, goes wrong in 8 bits", "[snow]") {
  const auto engine = onFlat(R"("snow.decay_seconds": 60, "snow.decay_storage": "8-bit")");
  engine->apply(Stamp{});
  play(*engine, 2);
  CHECK(depthAt(*engine, {0, 0}) == Approx(kFullDepth).epsilon(0.01));
}

TEST_CASE("After a full refill the picture is untouched snow and the pages are free", "[snow][fault]") {
  const char* params = R"("snow.decay_seconds": 2, "snow.berm": 0.3, "snow.crumble": 1, "snow.noise_floor": 0.002)";
  const auto marked = onFlat(params, R"("events": [{"type": "line", "from": [-2, 0], "to": [2, 1]}])");
  const Image fresh = marked->picture({160, 90});
  CHECK(marked->snowField().usage().pages > 20);
  play(*marked, 4);
  CHECK(marked->snowField().usage().pages == 0);
  const Image refilled = marked->picture({160, 90});
  const auto untouched = onFlat(params);
  play(*untouched, 4);
  CHECK((refilled.values == untouched->picture({160, 90}).values));
  CHECK((refilled.values != fresh.values));
}

TEST_CASE("Snowfall refills marks", "[snow]") {
  const auto engine = onFlat(R"("weather.snowfall": 0.5, "snow.snowfall_refill_seconds": 10)");
  engine->apply(Stamp{});
  play(*engine, 10);
  CHECK(depthAt(*engine, {0, 0}) == Approx(0.1F * kFullDepth).epsilon(0.01));
}

TEST_CASE("The noise floor holds the depth up, by no more than its value", "[snow]") {
  const FloatImage map = depthMap(*onFlat(R"("snow.noise_floor": 0.05)"), vec2(-2), vec2(2));
  CHECK(lowest(map) >= 0);
  CHECK(highest(map) <= 0.05F * kFullDepth);
  CHECK(highest(map) > 0.03F * kFullDepth);
}

TEST_CASE("Normals are those of the true surface at any resolution, and lean into a dent", "[snow][correction]") {
  const float texel = GENERATE(0.01F, 0.04F);
  const auto engine = onFlat(fmt::format(R"("snow.texel_size": {})", texel));
  engine->apply(Stamp{{0, 0}, "round", 1, 1});
  const Region row{{-1.2F, 0}, {1.2F, texel}};
  const FloatImage depth = depthMap(*engine, row.min, row.max);
  const FloatImage normal = engine->exportMap("snow-normal", {}, row);
  for (int x = 1; x + 1 < depth.size.x; ++x) {
    const float rise = -(depth.at(x + 1, 0) - depth.at(x - 1, 0)) / (2 * texel);
    CHECK(normal.at(x, 0, 0) == Approx(-rise / std::hypot(rise, 1.0F)).margin(0.015));
  }
  CHECK(normal.at(depth.size.x / 8, 0, 0) > 0.3F);
}

TEST_CASE("A print in the far corner is the same as one at the centre, and nothing wraps", "[snow]") {
  const auto engine = onFlat();
  const vec2 corner(99.2F, -99.37F);
  for (const vec2 at : {vec2(0), corner}) engine->apply(Stamp{at, "boot-left", 0.16F, 0.6F, 30});
  const FloatImage centre = depthMap(*engine, vec2(-0.3F), vec2(0.3F));
  CHECK(highest(centre) == Approx(0.6F * kFullDepth).epsilon(0.01));
  CHECK(largestDifference(centre, depthMap(*engine, corner - 0.3F, corner + 0.3F)) < 0.001F);

  engine->apply(Line{{98, 5}, {104, 5}});
  CHECK(depthAt(*engine, {99.9F, 5}) == Approx(kFullDepth).epsilon(0.01));
  CHECK(highest(depthMap(*engine, {100.02F, 4}, {104, 6})) == 0);
  CHECK(highest(depthMap(*engine, {-100, 4}, {-96, 6})) == 0);
}

TEST_CASE("A berm rises round a mark, as high as the parameter says, and never fills a trench", "[snow]") {
  const auto engine = onFlat(R"("snow.berm": 0.3, "snow.clumps": 0)");
  engine->apply(Line{{-2, 0}, {2, 0}});
  engine->apply(Line{{0, -2}, {0, 2}});
  CHECK(lowest(depthMap(*engine, {1, -1}, {1.2F, 1})) == Approx(-0.3F * kFullDepth).epsilon(0.2));
  CHECK(lowest(depthMap(*engine, {-1.5F, -0.05F}, {1.5F, 0.05F})) == Approx(kFullDepth).epsilon(0.005));

  const auto plain = onFlat(R"("snow.crumble": 1)");
  plain->apply(Line{{-2, 0}, {2, 0}});
  CHECK(lowest(depthMap(*plain, vec2(-1), vec2(1))) == 0);
}

TEST_CASE("A boot print has a heel, an arch, a ribbed sole and a lip, and points along its angle", "[snow]") {
  const auto engine = onFlat(R"("snow.berm": 0.28)");
  engine->apply(Stamp{{0, 0}, "boot-right", 0.16F, 0.5F, 90});
  const auto along = [&](float from, float to) { return depthMap(*engine, {from, 0}, {to, 0.01F}); };
  const float full = 0.5F * kFullDepth;
  CHECK(highest(along(-0.14F, -0.07F)) > 0.95F * full);
  CHECK(lowest(along(-0.06F, -0.03F)) < 0.8F * full);
  CHECK(countRuns(along(0, 0.15F).values, 0.93F * full) >= 3);
  CHECK(lowest(along(0.17F, 0.3F)) < -0.15F * full);
}

TEST_CASE("Changing the resolution or the size keeps the marks", "[snow]") {
  const auto engine = onFlat(R"("snow.berm": 0.3)");
  engine->apply(Line{{-1, 0}, {1, 0.5F}, 0.4F, 0.8F});
  const FloatImage before = depthMap(*engine, vec2(-2), vec2(2));
  engine->apply(scene::Set{{{"snow.texel_size", 0.023F}, {"snow.field_size", 50.0F}}});
  CHECK(depthAt(*engine, {0, 0.25F}) == Approx(0.8F * kFullDepth).epsilon(0.01));
  engine->apply(scene::Set{{{"snow.texel_size", 0.01F}}});
  CHECK(largestDifference(before, depthMap(*engine, vec2(-2), vec2(2))) < 0.12F * kFullDepth);
}

TEST_CASE("Smoothing and clearing take marks away, and undo brings them back", "[snow]") {
  const auto engine = onFlat(R"("snow.decay_seconds": 10)");
  snow::Field& field = engine->snowField();
  engine->apply(Line{{-2, 0}, {2, 0}});
  const bool clears = GENERATE(false, true);
  field.beginUndo();
  engine->apply(Stamp{{0, 3}});
  engine->apply(clears ? scene::Action(scene::Clear{}) : Line{{0, -1}, {0, 1}, 0.5F, -1});
  const auto stroke = field.endUndo();
  play(*engine, 5);
  for (int round = 0; round < 2; ++round) {
    CHECK(depthAt(*engine, {0, 0}) == 0);
    CHECK(depthAt(*engine, {0, 3}) == Approx(clears ? 0 : 0.1F * kFullDepth).epsilon(0.01));
    field.exchange(*stroke);
    CHECK(depthAt(*engine, {0, 0}) == Approx(0.1F * kFullDepth).epsilon(0.01));
    CHECK(depthAt(*engine, {0, 3}) == 0);
    field.exchange(*stroke);
  }
}

TEST_CASE("Every built-in brush presses to its strength", "[snow]") {
  const auto engine = onFlat();
  for (const std::string_view name : snow::brushNames()) {
    CAPTURE(name);
    engine->apply(scene::Clear{});
    engine->apply(Stamp{{0, 0}, std::string(name), 0.3F, 0.5F});
    CHECK(highest(depthMap(*engine, vec2(-0.5F), vec2(0.5F))) == Approx(0.5F * kFullDepth).epsilon(0.05));
  }
}

TEST_CASE("An image is a brush, light on dark or dark on light, with its top ahead", "[snow]") {
  const bool onWhite = GENERATE(false, true);
  Image image{{40, 40}, 4};
  for (int i = 0; i < 40 * 40; ++i) {
    const bool ink = i / 40 > 2 && i / 40 < 16 && i % 40 > 2 && i % 40 < 16;
    const std::uint8_t grey = ink != onWhite ? 255 : 0;
    image.values.insert(image.values.end(), {grey, grey, grey, 255});
  }
  const TempFolder folder;
  io::writePng(folder / "top left.png", image);
  const auto engine = onFlat();
  engine->apply(Stamp{{0, 0}, io::textFromPath(folder / "top left.png"), 0.4F, 1});
  // Facing +Z, the left hand is at +X.
  CHECK(depthAt(*engine, {0.2F, 0.2F}) == Approx(kFullDepth).epsilon(0.01));
  CHECK(depthAt(*engine, {-0.2F, 0.2F}) == 0);
  CHECK(depthAt(*engine, {0.2F, -0.2F}) == 0);

  // The file is read again once it has changed.
  image.flipRows();
  io::writePng(folder / "top left.png", image);
  std::filesystem::last_write_time(folder / "top left.png",
                                   std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
  engine->apply(Stamp{{2, 0}, io::textFromPath(folder / "top left.png"), 0.4F, 1});
  CHECK(depthAt(*engine, {2.2F, 0.2F}) == 0);
  CHECK(depthAt(*engine, {2.2F, -0.2F}) == Approx(kFullDepth).epsilon(0.01));
}
