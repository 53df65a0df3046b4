// The undoing, saving, clearing and recording of ice.
#include "editor/rig.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// A pond with thin ice on it, from above.
constexpr std::string_view kFrozenPond =
    R"({"base": "flat", "params": {"ice.thickness": 0.02, "water.soak": 0, "water.resolution": 256},
  "water": [{"centre": [0, 0], "size": [6, 6], "level": -0.2}], "camera": {"position": [0, 3, 0], "target": [0, 0, 0], "fov": 90}})";
/// The unit in which thicknesses are saved.
constexpr float kSavedThickness = 1e-4F;

FloatImage iceMapOf(engine::Engine& engine) { return engine.exportMap("ice-thickness", {}, Region{vec2(-4), {8, 4}}); }

const scene::Ice& iceIn(Rig& rig) { return rig.document().scene().waters().ice(); }

/// How many cells differ. One may lie on the very edge of a floe.
int cellsUnlike(Rig& rig, const FloatImage& map) {
  const FloatImage now = iceMapOf(rig.document().engine());
  int count = 0;
  for (std::size_t i = 0; i < map.values.size(); ++i)
    count += std::abs(now.values[i] - map.values[i]) > kSavedThickness;
  return count;
}

void dropBallOnIce(Rig& rig) {
  rig.document().put({.shape = "sphere", .size = vec3(0.4F), .position = vec3(0, 0.2F, 0), .falls = true, .mass = 20});
  rig.document().commit();
  rig.run(24);
  REQUIRE(iceIn(rig).floes().size() > 6);
}

}  // namespace

TEST_CASE("Broken ice is undone, redone, saved and cleared", "[editor][ice]") {
  Rig rig(kFrozenPond);
  CHECK_FALSE(mentions(rig.save(), "events"));
  const FloatImage whole = iceMapOf(rig.document().engine());
  dropBallOnIce(rig);
  const FloatImage broken = iceMapOf(rig.document().engine());
  const std::size_t floes = iceIn(rig).floes().size();
  const std::size_t marks = iceIn(rig).marks().size();
  REQUIRE(cellsUnlike(rig, whole) > 8);

  rig.document().undo();
  CHECK(cellsUnlike(rig, whole) == 0);
  rig.document().redo();
  CHECK(cellsUnlike(rig, broken) < 3);
  for (int round = 0; round < 2; ++round) {
    const std::string text = rig.save();
    CHECK(text.find(R"("type": "ice")") == text.rfind(R"("type": "ice")"));
    CHECK(text.size() < 30'000);
    rig.open("start.json");
    CHECK(cellsUnlike(rig, broken) < 3);
    CHECK(iceIn(rig).floes().size() == floes);
    CHECK(iceIn(rig).marks().size() == marks);
    rig.document().setParams({{"ice.strength", 15.0F + round}});
  }

  const bool clears = GENERATE(true, false);
  if (clears) rig.document().apply(scene::Clear{});
  if (!clears) rig.document().setParams({{"ice.thickness", 0.3F}});
  const FloatImage fresh = iceMapOf(rig.document().engine());
  CHECK(iceIn(rig).floes().empty());
  rig.save();
  rig.document().undo();
  CHECK(cellsUnlike(rig, broken) < 3);
  rig.open("start.json");
  CHECK(cellsUnlike(rig, fresh) == 0);
}

TEST_CASE("Ice that has grown is saved, and water that was poured beside it stays liquid", "[editor][ice]") {
  Rig rig(kFrozenPond);
  rig.document().apply(scene::Pour{{6, 0}, {1, 1}, 0.1F});
  rig.run(2);
  const FloatImage poured = iceMapOf(rig.document().engine());
  rig.save();
  rig.open("start.json");
  CHECK(cellsUnlike(rig, poured) == 0);

  rig.document().setParams({{"weather.temperature", -10.0F}, {"weather.time_lapse", 1e6F}});
  rig.run(6);
  const FloatImage grown = iceMapOf(rig.document().engine());
  REQUIRE(std::ranges::max(grown.values) > 0.09F);
  rig.save();
  rig.open("start.json");
  CHECK(cellsUnlike(rig, grown) == 0);
}

TEST_CASE("A recording breaks the ice as it was broken, and mends it where that was undone", "[editor][ice]") {
  Rig rig(kFrozenPond);
  rig.document().startRecording();
  dropBallOnIce(rig);
  const FloatImage broken = iceMapOf(rig.document().engine());
  const double brokenAt = rig.document().engine().seconds();
  rig.run(1);
  rig.document().undo();
  rig.run(1);
  engine::Engine replay(device(), rig.document().stopRecording().reopened(), render::Quality::Low);
  replay.advanceTo(brokenAt);
  CHECK(largestDifference(iceMapOf(replay), broken) == 0);
  replay.advanceTo(rig.document().engine().seconds());
  CHECK(cellsUnlike(rig, iceMapOf(replay)) == 0);
}

TEST_CASE("Damaged ice in a file is refused with its place", "[scene][ice]") {
  const auto [members, message] =
      GENERATE(table<std::string, std::string>({{R"("sheets": [0.1, 0.1])", "sheets: expected 4 numbers, not 2"},
                                                {R"("pages": [[0]])", "pages[0]"},
                                                {R"("floes": [[0, 0, 0]])", "floes: expected 13 numbers, not 3"},
                                                {R"("marks": [[0]])", "marks: expected 6 numbers, not 1"}}));
  CHECK_THROWS_WITH(
      scene::parseScene(R"({"base": "flat", "events": [{"type": "ice", )" + members + "}]}", {}, engine::parameters()),
      Catch::Contains("events[0]") && Catch::Contains(message));
}
