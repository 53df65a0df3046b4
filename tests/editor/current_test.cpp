// The Pour and Spring tools, and the undoing, saving and recording of water that runs.
#include "base/error.hpp"
#include "base/noise.hpp"
#include "editor/rig.hpp"
#include "editor/tools/camera_rig.hpp"
#include "world/files/runs.hpp"
#include "world/water/waters.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;

namespace {

/// Level snow with a pond at its east side, from above. Nothing soaks away.
constexpr std::string_view kBesidePond = R"({"base": "flat", "params": {"water.soak": 0},
  "water": [{"centre": [9, 0], "size": [4, 4], "level": -0.2}], "camera": {"position": [0, 3, 0], "target": [0, 0, 0], "fov": 90}})";

double volumeIn(Rig& rig) { return rig.document().scene().waters().volume(); }

FloatImage waterMapOf(engine::Engine& engine) { return engine.exportMap("water-depth", {}, Region{vec2(-4), {12, 4}}); }

vec2 shownAt(Rig& rig, vec3 point) { return editor::project(rig.document().camera(), rig.view(), point).value(); }

/// The unit in which depths are saved.
constexpr float kSavedDepth = 1e-4F;

}  // namespace

TEST_CASE("Any grid comes back from its runs, and a damaged one is refused", "[scene][property]") {
  Random random(5);
  for (int round = 0; round < 50; ++round) {
    std::vector<std::int32_t> values{0};
    for (int i = 0; i < round * 7; ++i)
      values.push_back(random.between(0, 1) < 0.6F ? values.back() : static_cast<std::int32_t>(random.around(3)));
    std::vector<std::int32_t> runs;
    scene::file::appendRuns(values, runs);
    CHECK(scene::file::valuesOfRuns(runs, values.size()) == values);
  }
  const auto [page, message] = GENERATE(table<std::string, std::string>({{"0", "gives 0 values, not 4096"},
                                                                         {"0, 0, 0, 4097", "more than 4096"},
                                                                         {"0, 0, 0, -1", "count of at least 1"},
                                                                         {"0, 0, 5, 0", "count of at least 1"},
                                                                         {"0, 0, 3e6, 3e6", "out of range"}}));
  const std::string text = R"({"base": "flat", "events": [{"type": "water", "pages": [[)" + page + "]]}]}";
  const std::string error = test::messageOf<BadInput>([&] { scene::parseScene(text, {}, engine::parameters()); });
  CHECK(test::mentions(error, "events[0]: pages[0]"));
  CHECK(test::mentions(error, message));
}

TEST_CASE("Pour gives its flow for as long as it is held, and with Shift fills a rectangle", "[editor][current]") {
  Rig rig(kBesidePond);
  rig.tap(editor::keyOf('O'));
  rig.send({{.kind = Rig::Kind::Move, .point = rig.view().centre()}, {Rig::Kind::Press, Key::MouseLeft}});
  const double clicked = volumeIn(rig);
  rig.run(30);
  rig.send({{Rig::Kind::Release, Key::MouseLeft}});
  rig.run(3);
  CHECK(volumeIn(rig) - clicked == Approx(rig.session.tools.pour.flow / 2).epsilon(0.01));
  rig.document().undo();
  CHECK(volumeIn(rig) == 0);

  rig.send({{Rig::Kind::Press, Key::Shift}});
  rig.drag(shownAt(rig, {-1, 0, -1}), shownAt(rig, {1, 0, 0.5F}));
  CHECK(volumeIn(rig) == Approx(2 * 1.5 * rig.session.tools.pour.depth).epsilon(0.02));
  const scene::Hit hit = rig.document().scene().pick({{0, 1.3F, 1}, glm::normalize(vec3(0, -1, -1))}, false).value();
  CHECK(hit.kind == scene::Hit::Kind::Water);
  CHECK(glm::distance(hit.point, vec3(0, 0.3F, 0)) < 0.01F);
}

TEST_CASE("Poured water and a pond's level are undone, redone, saved and cleared", "[editor][current]") {
  Rig rig(kBesidePond);
  CHECK_FALSE(mentions(rig.save(), "events"));
  const FloatImage opening = waterMapOf(rig.document().engine());
  rig.document().apply(scene::Pour{{0, 0}, {2, 2}, 0.2F});
  rig.document().apply(scene::Pour{{9, 0}, {1, 1}, 0.5F});
  rig.run(20);
  const FloatImage poured = waterMapOf(rig.document().engine());
  const auto differenceFrom = [&](const FloatImage& map) {
    return largestDifference(waterMapOf(rig.document().engine()), map);
  };
  REQUIRE(rig.document().scene().water().front().level > -0.19F);

  rig.document().undo();
  CHECK(differenceFrom(opening) == 0);
  rig.document().redo();
  CHECK(differenceFrom(poured) < kSavedDepth);
  for (int round = 0; round < 2; ++round) {
    rig.document().apply(scene::Pour{{-20, 0}, {1, 1}, 0.1F});
    const std::string text = rig.save();
    CHECK(text.find(R"("type": "water")") == text.rfind(R"("type": "water")"));
    CHECK(text.size() < 30'000);
    rig.open("start.json");
    CHECK(differenceFrom(poured) < kSavedDepth);
    CHECK(volumeIn(rig) == Approx(1.4 + 0.1 * round).epsilon(0.001));
  }
  rig.document().apply(scene::Clear{});
  CHECK(differenceFrom(opening) == 0);
  rig.save();
  rig.document().undo();
  CHECK(differenceFrom(poured) < kSavedDepth);
  rig.open("start.json");
  CHECK(differenceFrom(opening) == 0);
}

TEST_CASE("Clear leaves a stream running as it opened", "[editor][current]") {
  Rig rig(R"({"base": "flat", "preroll": 1, "springs": [{"at": [0, 0], "flow": 0.2}]})");
  const FloatImage opening = waterMapOf(rig.document().engine());
  REQUIRE(volumeIn(rig) > 0.19);
  rig.document().apply(scene::Pour{{0, 0}, {2, 2}, 0.2F});
  rig.document().apply(scene::Clear{});
  CHECK(largestDifference(waterMapOf(rig.document().engine()), opening) < kSavedDepth);
}

TEST_CASE("A spring is placed, dragged, tuned, saved, deleted and brought back", "[editor][current]") {
  Rig rig(kBesidePond);
  const auto spring = [&] { return rig.document().springs().at(0); };
  const auto handles = [&] { return editor::handlesOf(rig.document(), spring()); };
  const auto dragFrom = [&](vec3 handle, vec2 to) {
    rig.drag(shownAt(rig, handle), to);
    rig.look();
  };
  rig.tap(editor::keyOf('N'));
  dragFrom({0, 0, 0}, rig.view().centre());
  dragFrom(handles().middle, shownAt(rig, {-1, 0, 1}));
  CHECK(glm::distance(spring().at, vec2(-1, 1)) < 0.03F);
  dragFrom(handles().rim, shownAt(rig, {-0.4F, 0, 1}));
  CHECK(spring().radius == Approx(0.6).margin(0.05));
  dragFrom(handles().top, shownAt(rig, handles().top) - vec2(0, rig.view().size.y / 7));
  CHECK(spring().flow == Approx(4 * scene::Spring().flow).epsilon(0.02));
  REQUIRE(rig.document().springs().size() == 1);
  const scene::Spring tuned = spring();
  rig.run(30);
  CHECK(volumeIn(rig) == Approx(tuned.flow / 2).epsilon(0.01));
  CHECK(rig.document().describe().springs == std::vector{tuned});

  rig.tap(Key::Delete);
  CHECK(rig.document().describe().springs.empty());
  rig.document().undo();
  CHECK(spring() == tuned);
  for (int step = 0; step < 4; ++step) rig.document().undo();
  CHECK(rig.document().describe().springs.empty());
  CHECK(volumeIn(rig) == 0);
}

TEST_CASE("An edit of springs that an event had set is saved after that event", "[editor][current]") {
  Rig rig(R"({"base": "flat", "events": [{"time": 0.05, "type": "springs", "springs": [{"at": [1, 1]}]}]})");
  rig.run(6);
  const std::vector<scene::Spring> moved{{.at = {2, 2}}};
  rig.document().setSprings(moved);
  rig.save();
  rig.open("start.json");
  CHECK(rig.document().springs().empty());
  rig.run(6);
  CHECK(rig.document().springs() == moved);
}

TEST_CASE("A recording replays pours and springs, and leaves out those that were undone", "[editor][current]") {
  Rig rig(kBesidePond);
  rig.document().startRecording();
  rig.document().apply(scene::Pour{{2, 0}, {1, 1}, 0.4F});
  rig.document().undo();
  rig.run(3);
  rig.document().apply(scene::Pour{{0, 0}, {1, 1}, 0.2F});
  rig.run(3);
  rig.document().setSprings({{.at = {-2, 0}}});
  rig.run(12);
  engine::Engine replay(device(), rig.document().stopRecording().reopened(), render::Quality::Low);
  replay.advanceTo(rig.document().engine().seconds());
  CHECK(replay.scene().waters().volume() == Approx(0.2 + 0.05 * 12 / 60));
  CHECK(largestDifference(waterMapOf(replay), waterMapOf(rig.document().engine())) == 0);
}
