#include "world/snow/snowpack.hpp"

#include "editor/document/objects.hpp"
#include "editor/rig.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

std::vector<float> packMapOf(Rig& rig) {
  return rig.document().engine().exportMap("snow-pack", {}, Region{vec2(-4), vec2(4)}).values;
}

}  // namespace

TEST_CASE("What the Shovel, Heap and Dig tools do is undone, redone and saved", "[editor][pack]") {
  const char key = GENERATE('0', 'H', 'G');
  Rig rig;
  const auto& pack = [&]() -> const snow::Pack& { return rig.document().scene().snowpack().pack(); };
  rig.tap(editor::keyOf(key));
  rig.drag(rig.view().centre() - vec2(60, 0), rig.view().centre() + vec2(60, 10));
  rig.document().commit();
  rig.run(40);
  CHECK(glm::sign(pack().volume()) == (key == '0' ? 0 : key == 'H' ? 1 : -1));
  REQUIRE(pack().rangeIn(pack().bounds()));
  const std::vector<float> edited = packMapOf(rig);

  rig.document().undo();
  CHECK_FALSE(pack().rangeIn(pack().bounds()));
  rig.document().redo();
  CHECK((packMapOf(rig) == edited));

  for (int round = 0; round < 2; ++round) {
    rig.document().apply(scene::Heap{{9, 9}, 0.3F, 0.01F});
    const std::string text = rig.save();
    CHECK(text.find(R"("type": "pack")") == text.rfind(R"("type": "pack")"));
    rig.open("start.json");
    CHECK((packMapOf(rig) == edited));
  }
}

TEST_CASE("A storm's drifts are saved, and Clear takes them away until it is undone", "[editor][pack]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "box", "size": [6, 1, 0.3], "fixed": true}]})");
  const auto drift = [&] { return rig.document().scene().snowpack().liftAt({0, 1.5F}); };
  rig.document().setParams(
      {{"weather.wind_speed", 12.0F}, {"weather.wind_direction", 0.0F}, {"weather.time_lapse", 1e5F}});
  rig.run(16);
  rig.document().setParams({{"weather.time_lapse", 1.0F}});
  rig.run(16);
  const float built = drift();
  REQUIRE(built > 0.2F);
  rig.save();
  rig.open("start.json");
  CHECK(drift() == Approx(built).margin(0.001));
  rig.document().apply(scene::Clear{});
  CHECK(drift() == 0);
  rig.document().undo();
  CHECK(drift() == Approx(built).margin(0.001));
}

TEST_CASE("X gives the character a shovel, and takes it away again", "[editor][pack]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "walker"}]})");
  rig.tap(editor::keyOf('X'));
  rig.save();
  rig.open("start.json");
  CHECK(editor::heldShovel(rig.document().scene()) != nullptr);
  rig.tap(editor::keyOf('X'));
  CHECK(rig.document().scene().objects().size() == 1);
}

TEST_CASE("A recording replays the pack's strokes, without those that were undone", "[editor][pack]") {
  Rig rig;
  rig.document().startRecording();
  vec2 at = rig.view().centre() - vec2(0, 90);
  for (const char key : {'H', '0', 'G', 'H'}) {
    rig.tap(editor::keyOf(key));
    rig.drag(at - vec2(60, 0), at + vec2(60, 10));
    rig.document().commit();
    rig.run(5);
    at.y += 20;
  }
  rig.document().apply(scene::Heap{{-3, -3}, 0.3F, 0.1F});
  rig.document().undo();
  rig.run(5);
  engine::Engine replay(device(), rig.document().stopRecording().reopened(), render::Quality::Low);
  replay.advanceTo(rig.document().engine().seconds());
  const std::vector<float> live = packMapOf(rig);
  CHECK(std::ranges::max(live) > 0.16F);
  CHECK(std::ranges::min(live) < 0.05F);
  CHECK((replay.exportMap("snow-pack", {}, Region{vec2(-4), vec2(4)}).values == live));
}

TEST_CASE("The bank round an object goes with it when it is moved", "[editor][pack]") {
  Rig rig(
      R"({"base": "flat", "terrain": "rolling", "objects": [{"shape": "box", "size": [3, 1, 0.3], "fixed": true}]})");
  const auto liftAt = [&](vec2 point) { return rig.document().scene().snowpack().liftAt(point); };
  const vec2 before(liftAt({0, 0.4F}), liftAt({0, -11.6F}));
  rig.document().put(editor::movedTo(rig.document().scene().find(0)->spec, {0, -12}), 0);
  rig.run(35);
  CHECK(liftAt({0, 0.4F}) < before.x - 0.04F);
  CHECK(liftAt({0, -11.6F}) > before.y + 0.04F);
}
