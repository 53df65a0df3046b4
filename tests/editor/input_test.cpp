#include "base/noise.hpp"
#include "editor/document/objects.hpp"
#include "editor/rig.hpp"
#include "editor/session/search.hpp"
#include "editor/tools/camera_rig.hpp"
#include "effects/snow/field.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;
using editor::keyOf;

TEST_CASE("the clock keeps real time at any frame rate, and never tries to catch up", "[ui]") {
  for (const double fps : {15.0, 59.0, 60.0, 144.0}) {
    editor::Clock clock;
    int steps = 0;
    for (int frame = 0; frame < fps * 10; ++frame) steps += clock.stepsFor(1 / fps);
    CHECK(steps == Approx(600).margin(1));
  }
  editor::Clock clock;
  CHECK(clock.stepsFor(3600) == editor::Clock::kMostSteps);
  CHECK(clock.stepsFor(0) == 0);
  clock.speed = 0.25F;
  CHECK(clock.stepsFor(4 / 60.0) == 1);
  clock.paused = true;
  CHECK(clock.stepsFor(1) == 0);
}

TEST_CASE("any camera moves leave it finite and above the ground, and a point projects onto its own ray", "[ui]") {
  const scene::Terrain terrain(scene::Landscape::Rolling, {});
  const editor::Pane pane{{40, 0}, {800, 500}};
  scene::Camera camera{{0, 5, 0}, {0, 0, 0}};
  Random random(7);
  for (int i = 0; i < 2000; ++i) {
    const vec2 drag{random.around(1), random.around(1)};
    if (i % 5 == 0) editor::orbit(camera, drag);
    if (i % 5 == 1) editor::lookAround(camera, drag);
    if (i % 5 == 2) editor::pan(camera, drag);
    if (i % 5 == 3) editor::zoom(camera, drag.x * 12);
    if (i % 5 == 4) editor::fly(camera, atHeight(drag * 20.0F, random.around(9) - 2));
    editor::confine(camera, terrain);
    REQUIRE(camera.position.y > terrain.height(xz(camera.position)));
    const vec2 pixel = pane.size * (drag * 0.5F + 0.5F);
    const scene::Ray ray = camera.rayThrough(pixel, pane.size);
    const vec2 shown = editor::project(camera, pane, ray.origin + ray.direction * 30.0F).value_or(editor::kNowhere);
    REQUIRE(glm::distance(shown, pane.origin + pixel) < 0.1F);
  }
}

TEST_CASE("search covers labels, help and Unity names, and typed numbers may have a comma or a unit", "[ui]") {
  const auto first = [](std::string_view query) {
    const auto found = editor::search(engine::parameters(), query);
    return found.empty() ? "" : std::string(found.front()->key);
  };
  CHECK(first("_SnowHardness") == "toon.snow_hardness");
  CHECK(first("Foam DISTANCE") == "water.foam_distance");
  CHECK(first("rain rings the water") == "weather.rain");
  CHECK(first("no such thing as zzz").empty());
  CHECK(editor::readNumber("0,25 m") == 0.25F);
  CHECK(editor::readNumber(" -.5") == -0.5F);
  CHECK_FALSE(editor::readNumber("nan"));
  CHECK_FALSE(editor::readNumber(""));
}

TEST_CASE("footprints alternate along a drag, however often the mouse reports", "[ui]") {
  std::vector<std::vector<scene::Stamp>> trails;
  for (const int moves : {1, 150}) {
    Rig rig;
    rig.drag(rig.view().centre() - vec2(150, 0), rig.view().centre() + vec2(150, 0), moves);
    trails.push_back(actionsOf<scene::Stamp>(rig.document().describe()));
  }
  REQUIRE(trails[0].size() == 6);
  REQUIRE(trails[1].size() == 6);
  for (std::size_t i = 0; i < 6; ++i) {
    const scene::Stamp& print = trails[0][i];
    CHECK(glm::distance(print.at, trails[1][i].at) < 0.003F);
    // Facing +X, the left hand is towards -Z.
    CHECK(print.brush == (i % 2 == 0 ? "boot-left" : "boot-right"));
    CHECK((print.at.y < 0) == (i % 2 == 0));
    CHECK(print.angle == Approx(90).margin(11));
  }
}

TEST_CASE("WASD walks the character away from the camera, Shift runs, and the camera follows", "[ui]") {
  Rig rig(
      R"({"base": "flat", "objects": [{"shape": "walker"}], "camera": {"position": [-4, 2, 0], "target": [0, 1, 0]}})");
  rig.send({{Rig::Kind::Press, keyOf('W')}});
  rig.run(120);
  const float walked = rig.centreOf(0).x;
  CHECK(walked == Approx(2.5).margin(0.5));
  rig.send({{Rig::Kind::Press, Key::Shift}});
  rig.run(120);
  CHECK(rig.centreOf(0).x - walked > 2 * walked);
  rig.send({{Rig::Kind::Release, keyOf('W')}});
  rig.run(150);
  CHECK(glm::distance(rig.document().camera().target, rig.centreOf(0)) < 0.1F);
  CHECK(rig.document().engine().snowField().usage().pages > 0);
  CHECK(rig.document().describe().objects[0].at.x == Approx(rig.centreOf(0).x).margin(0.01));
}

TEST_CASE("a character stops when another takes its place while a key is held", "[ui]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "walker"}, {"shape": "walker", "at": [0, 3]}]})");
  rig.send({{Rig::Kind::Press, keyOf('W')}});
  rig.run(30);
  editor::makeCharacter(rig.document(), 1);
  rig.run(60);
  const std::array before{rig.centreOf(0), rig.centreOf(1)};
  rig.run(60);
  CHECK(glm::distance(rig.centreOf(0), before[0]) < 0.05F);
  CHECK(glm::distance(rig.centreOf(1), before[1]) > 1);
}

TEST_CASE("any key, button or wheel ends the tour where it is", "[ui]") {
  Rig rig(R"({"base": "flat", "camera": {"position": [0, 3, 6], "target": [0, 0, 0]}})");
  editor::Document& document = rig.document();
  const std::vector<std::function<void()>> inputs{[&] { rig.tap(keyOf('T')); }, [&] { rig.tap(keyOf('X')); },
                                                  [&] { rig.click(rig.view().end() + vec2(150, -12)); },
                                                  [&] { rig.send({{.kind = Rig::Kind::Wheel}}); }};
  for (const auto& input : inputs) {
    const scene::Camera before = document.camera();
    rig.tap(keyOf('T'));
    CHECK_FALSE(rig.session.clock.paused);
    rig.moveTo(rig.view().centre());
    rig.run(60);
    const scene::Camera reached = document.camera();
    CHECK(glm::distance(reached.position, before.position) > 0.02F);
    input();
    rig.run(30);
    CHECK(glm::distance(document.camera().position, reached.position) < 1e-4F);
  }
  CHECK_FALSE(rig.session.scene().changed());
}
