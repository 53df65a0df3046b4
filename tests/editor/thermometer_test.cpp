// The one control that freezes and melts a scene, and the undoing, saving and recording of what it does.
#include "editor/rig.hpp"
#include "editor/session/presets.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr std::string_view kSnowyPond = R"({"base": "flat",
  "params": {"water.resolution": 256, "snow.decay_seconds": 0, "snow.texel_size": 0.05},
  "water": [{"centre": [0, 0], "size": [4, 4], "level": -0.3}],
  "events": [{"type": "heap", "at": [5, 0], "volume": 0.1}, {"type": "line", "from": [-6, 4], "to": [6, 4], "radius": 0.4}]})";

FloatImage snowLeftIn(engine::Engine& engine) { return engine.exportMap("snow-pack", {}, Region{vec2(-6), vec2(6)}); }

double waterIn(Rig& rig) { return rig.document().scene().waters().volume(); }

/// Turns the thermometer up, as one undo step, until about half of the snow has gone.
void meltAWhile(Rig& rig) {
  rig.document().setParams({{"weather.temperature", 10.0F}, {"weather.time_lapse", 1e5F}});
  rig.document().commit();
  rig.run(18);
}

}  // namespace

TEST_CASE("Undoing a change of temperature takes back what has melted", "[editor][melt]") {
  Rig rig(kSnowyPond);
  rig.run(30);
  const FloatImage winter = snowLeftIn(rig.document().engine());
  meltAWhile(rig);
  const FloatImage spring = snowLeftIn(rig.document().engine());
  const double meltwater = waterIn(rig);
  REQUIRE(largestDifference(winter, spring) > 0.05F);
  REQUIRE(meltwater > 0.1);

  rig.document().undo();
  CHECK(largestDifference(snowLeftIn(rig.document().engine()), winter) < 0.001F);
  rig.run(2);
  CHECK(waterIn(rig) == Approx(0).margin(0.001));
  rig.document().redo();
  CHECK(largestDifference(snowLeftIn(rig.document().engine()), spring) < 0.002F);
  CHECK(waterIn(rig) == Approx(meltwater).epsilon(0.01));
}

TEST_CASE("A melt is saved with its water, and Clear takes it back", "[editor][melt]") {
  Rig rig(kSnowyPond);
  rig.document().setParams({{"weather.thaw", 0.1F}});
  meltAWhile(rig);
  rig.document().setParams({{"weather.temperature", 0.0F}});
  rig.run(1);
  const FloatImage spring = snowLeftIn(rig.document().engine());
  const double meltwater = waterIn(rig);
  rig.save();
  rig.open("start.json");
  CHECK(largestDifference(snowLeftIn(rig.document().engine()), spring) < 0.002F);
  rig.run(1);
  CHECK(waterIn(rig) == Approx(meltwater).epsilon(0.01));
  rig.document().apply(scene::Clear{});
  CHECK(rig.document().scene().snowpack().melt().progress() == 0.1F);
}

TEST_CASE("A recording melts the snow as it was melted, and brings it back where that was undone", "[editor][melt]") {
  Rig rig(kSnowyPond);
  rig.document().startRecording();
  rig.run(1);
  meltAWhile(rig);
  const FloatImage spring = snowLeftIn(rig.document().engine());
  const double meltedAt = rig.document().engine().seconds();
  rig.run(1);
  rig.document().undo();
  rig.run(1);
  engine::Engine replay(device(), rig.document().stopRecording().reopened(), render::Quality::Low);
  replay.advanceTo(meltedAt);
  CHECK(largestDifference(snowLeftIn(replay), spring) == 0);
  replay.advanceTo(rig.document().engine().seconds());
  CHECK(largestDifference(snowLeftIn(replay), snowLeftIn(rig.document().engine())) == 0);
}

TEST_CASE("The Scene tab's first buttons freeze, hold and melt, and undo takes each back", "[editor][melt]") {
  Rig rig(kSnowyPond);
  rig.document().setParams({{"weather.thaw", 0.3F}});
  rig.document().commit();
  rig.run(1);
  const double meltwater = waterIn(rig);
  const auto press = [&](int button) {
    rig.click(rig.firstRow(60 + 110 * static_cast<float>(button)) + vec2(0, 57));
    CHECK(editor::seasonPresets()[button].holdsIn(rig.document().values()));
    rig.run(20);
  };
  press(0);
  CHECK_FALSE(rig.document().scene().waters().ice().empty());
  press(1);
  press(2);
  CHECK(rig.document().scene().snowpack().melt().begun());
  for (int step = 0; step < 3; ++step) rig.ctrl('Z');
  rig.run(1);
  CHECK(rig.document().scene().waters().ice().empty());
  CHECK(waterIn(rig) == Approx(meltwater).epsilon(0.01));
}
