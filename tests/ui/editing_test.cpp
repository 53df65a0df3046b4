#include "base/noise.hpp"
#include "snow/field.hpp"
#include "stage/textures.hpp"
#include "ui/edit/camera_rig.hpp"
#include "ui/edit/objects.hpp"
#include "ui/edit/presets.hpp"
#include "ui/edit/search.hpp"
#include "ui/rig.hpp"

using namespace thaw;
using namespace thaw::test;
using ui::Key;
using ui::keyOf;

namespace {

void run(Rig& rig, int steps) {
  for (int i = 0; i < steps; ++i) {
    rig.session.stepOnce();
    rig.session.update(engine::Engine::kStepSeconds);
  }
}

vec3 centreOf(Rig& rig, std::uint32_t id) { return rig.document().scene().find(id)->bounds().centre(); }

/// The snow that two maps disagree about, as a share of all that the second has moved.
float mismatch(const io::FloatImage& map, const io::FloatImage& wanted) {
  double wrong = 0;
  double moved = 0;
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    wrong += std::abs(map.values[i] - wanted.values[i]);
    moved += std::abs(wanted.values[i]);
  }
  return static_cast<float>(wrong / moved);
}

}  // namespace

TEST_CASE("the clock keeps real time at any frame rate, and never tries to catch up", "[ui]") {
  for (const double fps : {15.0, 59.0, 60.0, 144.0}) {
    ui::Clock clock;
    int steps = 0;
    for (int frame = 0; frame < fps * 10; ++frame) steps += clock.stepsFor(1 / fps);
    CHECK(steps == Approx(600).margin(1));
  }
  ui::Clock clock;
  CHECK(clock.stepsFor(3600) == ui::Clock::kMostSteps);
  CHECK(clock.stepsFor(0) == 0);
  clock.speed = 0.25F;
  CHECK(clock.stepsFor(4 / 60.0) == 1);
  clock.paused = true;
  CHECK(clock.stepsFor(1) == 0);
}

TEST_CASE("any camera moves leave it finite and above the ground, and a point projects onto its own ray", "[ui]") {
  const scene::Terrain terrain(scene::Landscape::Rolling, {});
  const ui::Pane pane{{40, 0}, {800, 500}};
  scene::Camera camera{{0, 5, 0}, {0, 0, 0}};
  Random random(7);
  for (int i = 0; i < 2000; ++i) {
    const vec2 drag{random.around(1), random.around(1)};
    if (i % 5 == 0) ui::orbit(camera, drag);
    if (i % 5 == 1) ui::lookAround(camera, drag);
    if (i % 5 == 2) ui::pan(camera, drag);
    if (i % 5 == 3) ui::zoom(camera, drag.x * 12);
    if (i % 5 == 4) ui::fly(camera, atHeight(drag * 20.0F, random.around(9) - 2));
    ui::confine(camera, terrain);
    REQUIRE(camera.position.y > terrain.height(xz(camera.position)));
    const vec2 pixel = pane.size * (drag * 0.5F + 0.5F);
    const scene::Ray ray = camera.rayThrough(pixel, pane.size);
    const vec2 shown = ui::project(camera, pane, ray.origin + ray.direction * 30.0F).value_or(ui::kNowhere);
    REQUIRE(glm::distance(shown, pane.origin + pixel) < 0.1F);
  }
}

TEST_CASE("search covers labels, help and Unity names, and typed numbers may have a comma or a unit", "[ui]") {
  const auto first = [](std::string_view query) {
    const auto found = ui::search(engine::parameters(), query);
    return found.empty() ? "" : std::string(found.front()->key);
  };
  CHECK(first("_SnowHardness") == "toon.snow_hardness");
  CHECK(first("Foam DISTANCE") == "water.foam_distance");
  CHECK(first("rain rings the water") == "weather.rain");
  CHECK(first("no such thing as zzz").empty());
  CHECK(ui::readNumber("0,25 m") == 0.25F);
  CHECK(ui::readNumber(" -.5") == -0.5F);
  CHECK_FALSE(ui::readNumber("nan"));
  CHECK_FALSE(ui::readNumber(""));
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

TEST_CASE("a stroke is one undo step, as are smoothing and clearing", "[ui]") {
  Rig rig;
  engine::Engine& engine = rig.document().engine();
  const vec2 middle = rig.view().centre();
  std::vector<io::FloatImage> states{depthMap(engine)};
  rig.tap(keyOf('3'));
  rig.drag(middle - vec2(120, 0), middle + vec2(120, 0), 20);
  states.push_back(depthMap(engine));
  const float depth = depthAt(engine, {0, 0});
  CHECK(depth > 0.03F);
  rig.tap(keyOf('4'));
  rig.drag(middle - vec2(0, 60), middle + vec2(0, 60));
  states.push_back(depthMap(engine));
  CHECK(depthAt(engine, {0, 0}) < depth / 2);
  rig.document().apply(scene::Clear{});
  CHECK(largestDifference(depthMap(engine), states[0]) == 0);

  for (int i = 2; i >= 0; --i) {
    rig.ctrl('Z');
    CHECK(largestDifference(depthMap(engine), states[i]) < kHairline);
  }
  CHECK_FALSE(rig.document().canUndo());
  CHECK(rig.document().describe().events.empty());
  rig.ctrl('Y');
  CHECK(largestDifference(depthMap(engine), states[1]) < kHairline);
}

TEST_CASE("random edits undo back to the start and redo to the end", "[ui]") {
  Rig rig;
  ui::Document& document = rig.document();
  const auto text = [&] { return scene::sceneText(document.describe(), {}, engine::parameters()); };
  std::vector<std::string> states{text()};
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const auto objects = document.scene().objects();
    const auto kind = static_cast<int>(random.between(0, objects.empty() ? 3 : 6));
    const scene::Object* some = objects.empty() ? nullptr : &objects[i % objects.size()];
    if (kind == 0) document.setParams({{"toon.snow_amount", random.between(0, 1)}});
    if (kind == 1) document.apply(scene::Stamp{{random.around(2), random.around(2)}});
    if (kind == 2) document.put({.shape = "box", .at = {random.around(9), 5}});
    if (kind == 3) document.put(ui::movedTo(some->spec, {random.around(9), 7}), some->id);
    if (kind == 4) ui::duplicate(document, *some);
    if (kind == 5) document.remove(some->id);
    document.commit();
    states.push_back(text());
  }
  for (int i = 39; i >= 0; --i) {
    document.undo();
    REQUIRE(text() == states[i]);
  }
  while (document.canRedo()) document.redo();
  CHECK(text() == states.back());
}

TEST_CASE("a saved scene brings back its marks as faint as they had become", "[ui]") {
  Rig rig;
  ui::Document& document = rig.document();
  document.setParams({{"snow.decay_seconds", 8.0F}});
  document.apply(scene::Line{{-1, -1}, {1, -1}});
  run(rig, 60);
  document.apply(scene::Stamp{{0, 1}});
  run(rig, 30);
  // Twice, since marks that came from a file go on fading too.
  ui::Document second(device(), reopened(document.describe()), stage::Quality::Low);
  for (int i = 0; i < 30; ++i) second.step();
  run(rig, 30);
  engine::Engine third(device(), reopened(second.describe()), stage::Quality::Low);
  for (const vec2 point : {vec2(0, -1), vec2(0, 1)}) {
    CHECK(depthAt(third, point) > 0.005F);
    CHECK(depthAt(third, point) == Approx(depthAt(document.engine(), point)).epsilon(0.02));
  }
}

TEST_CASE("every parameter survives a save", "[ui]") {
  Rig rig;
  const io::Path image = rig.folder / "ramp.png";
  io::writePng(image, {{2, 2}, 4, std::vector<std::uint8_t>(16, 200)});
  params::Overrides changes;
  for (const params::Spec& spec : engine::parameters().specs()) {
    params::Value value = rig.document().values().get(spec.key);
    if (auto* number = std::get_if<float>(&value)) *number += ((spec.min + spec.max) / 2.01F - *number) / 7;
    if (auto* number = std::get_if<int>(&value)) *number += *number > spec.min ? -1 : 1;
    if (auto* flag = std::get_if<bool>(&value)) *flag = !*flag;
    if (auto* vector = std::get_if<vec3>(&value))
      *vector = glm::mix(vec3(spec.min), vec3(spec.max), vec3(0.4, 0.5, 0.7));
    if (spec.type == params::Type::Choice) value = std::string(spec.choices[spec.choiceIndex(value) == 0 ? 1 : 0]);
    if (spec.type == params::Type::Image) value = io::textFromPath(image);
    changes.emplace(spec.key, value);
  }
  rig.document().setParams(changes);
  rig.session.files.save(rig.folder / "deep/all.json");
  rig.finishJobs();
  params::Values read(engine::parameters());
  read.apply(scene::loadScene(io::textFromPath(rig.folder / "deep/all.json"), engine::parameters()).params);
  for (const auto& [key, value] : changes) {
    INFO(key);
    CHECK((read.get(key) == value));
  }
}

TEST_CASE("a recording replays to the same snow and water", "[ui]") {
  Rig rig(R"({"base": "flat", "water": [{"centre": [5, 0], "size": [5, 5], "level": -0.3}],
      "objects": [{"shape": "box", "size": 0.1, "at": [9, 9]}, {"shape": "walker", "at": [0, 1.5]}],
      "camera": {"position": [2.5, 5, 0], "target": [2.5, 0, 0], "fov": 90}})");
  ui::Document& document = rig.document();
  document.remove(0);
  document.startRecording();
  const vec2 middle = rig.view().centre();
  run(rig, 5);
  rig.drag(middle - vec2(150, 0), middle - vec2(60, 30));
  rig.drag(middle + vec2(80, 0), middle + vec2(120, 10));
  run(rig, 5);
  document.setParams({{"snow.displacement", 0.1F}});
  rig.send({{Rig::Kind::Press, keyOf('W')}});
  run(rig, 50);

  engine::Engine replay(device(), reopened(document.stopRecording()), document.engine().world().quality);
  replay.advanceTo(document.engine().seconds());
  CHECK(largestDifference(depthMap(replay), depthMap(document.engine())) < 1e-3F);
  const stage::Region pond{{3, -2}, {7, 2}};
  const io::FloatImage waves = replay.exportMap("water-height", {1, 1}, pond);
  CHECK(io::rangeOf(waves, 0, 0).x < -1e-3F);
  CHECK(largestDifference(waves, document.engine().exportMap("water-height", {1, 1}, pond)) < 1e-4F);
  CHECK(glm::distance(replay.camera().position, document.camera().position) < 0.1F);
}

TEST_CASE("WASD walks the character away from the camera, Shift runs, and the camera follows", "[ui]") {
  Rig rig(
      R"({"base": "flat", "objects": [{"shape": "walker"}], "camera": {"position": [-4, 2, 0], "target": [0, 1, 0]}})");
  rig.send({{Rig::Kind::Press, keyOf('W')}});
  run(rig, 120);
  const float walked = centreOf(rig, 0).x;
  CHECK(walked == Approx(2.5).margin(0.5));
  rig.send({{Rig::Kind::Press, Key::Shift}});
  run(rig, 120);
  CHECK(centreOf(rig, 0).x - walked > 2 * walked);
  rig.send({{Rig::Kind::Release, keyOf('W')}});
  run(rig, 150);
  CHECK(glm::distance(rig.document().camera().target, centreOf(rig, 0)) < 0.1F);
  CHECK(rig.document().engine().snowField().usage().pages > 0);
  CHECK(rig.document().describe().objects[0].at.x == Approx(centreOf(rig, 0).x).margin(0.01));
}

TEST_CASE("an object is selected, dragged through the snow, put back, duplicated and deleted", "[ui]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "box", "size": 0.5, "at": [-1, 0]}],
      "camera": {"position": [0, 20, 0], "target": [0, 0, 0], "fov": 11.42}})");
  const vec2 middle = rig.view().centre();
  rig.tap(keyOf('8'));
  rig.click(middle - vec2(100, 0));
  CHECK(rig.session.tools.selection == 0U);
  CHECK_FALSE(rig.document().canUndo());

  rig.send({{Rig::Kind::Press, Key::MouseLeft}});
  rig.moveTo(middle + vec2(100, 0));
  run(rig, 90);
  rig.send({{Rig::Kind::Release, Key::MouseLeft}});
  CHECK(rig.document().describe().objects[0].at.x == Approx(1).margin(0.1));
  CHECK(depthAt(rig.document().engine(), {0, 0}) > 0.01F);
  rig.ctrl('Z');
  CHECK(centreOf(rig, 0).x == Approx(-1).margin(0.01));

  rig.ctrl('D');
  CHECK(rig.document().scene().objects().size() == 2);
  rig.tap(Key::Delete);
  REQUIRE(rig.document().scene().objects().size() == 1);
  CHECK(rig.document().scene().objects()[0].id == 0);

  rig.tap(keyOf('7'));
  rig.click(middle + vec2(0, 100));
  run(rig, 120);
  CHECK(rig.document().scene().objects()[1].bounds().min.y < 0.01F);
}

TEST_CASE("wiping takes cover off an object, and is undone and saved", "[ui]") {
  Rig rig(
      R"({"base": "studio", "params": {"toon.snow_amount": 1}, "objects": [{"shape": "box", "size": 2, "position": [0, -1, 0]}],
      "camera": {"position": [0, 2, 0], "target": [0, 0, 0], "fov": 90}})");
  const auto cover = [](engine::Engine& engine) { return engine.exportMap("cover-mask", {300, 300}).at(150, 150); };
  CHECK(cover(rig.document().engine()) > 0.9F);
  rig.tap(keyOf('6'));
  rig.drag(rig.view().centre() - vec2(50, 0), rig.view().centre() + vec2(50, 0));
  CHECK(cover(rig.document().engine()) < 0.1F);
  engine::Engine saved(device(), reopened(rig.document().describe()), stage::Quality::Low);
  CHECK(cover(saved) < 0.1F);
  rig.ctrl('Z');
  CHECK(cover(rig.document().engine()) > 0.9F);
}

TEST_CASE("a saved scene brings back the tracks of what the user walked or dragged, as faint as they were", "[ui]") {
  const std::string object =
      GENERATE(R"("shape": "walker")", R"("shape": "snowball", "size": 0.4)", R"("shape": "sledge")",
               R"("shape": "box", "size": [0.6, 0.3, 0.3], "rotation": [0, 30, 0])");
  CAPTURE(object);
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 30}, "objects": [{"at": [-1.5, -1], )" + object + "}]}");
  ui::Document& document = rig.document();
  for (const vec2 goal : {vec2(1, -1), vec2(0, 1), vec2(-1, 4)}) {
    const vec2 from = xz(centreOf(rig, 0));
    for (int i = 1; i <= 100; ++i) {
      if (mentions(object, "walker")) document.apply(scene::Steer{0, (goal - from) * 0.6F});
      if (!mentions(object, "walker")) document.drag(0, glm::mix(from, goal, i / 100.0F));
      document.step();
    }
  }
  document.remove(0);
  CHECK(rig.session.scene().changed());
  engine::Engine saved(device(), reopened(document.describe()), stage::Quality::Low);
  CHECK(saved.scene().objects().empty());
  CHECK(mismatch(depthMap(saved), depthMap(document.engine())) < 0.15F);

  document.apply(scene::Clear{});
  CHECK(document.describe().events.size() == 1);
}

TEST_CASE("a saved scene brings back a model's footprints where they were", "[ui]") {
  const std::optional<io::Path> data = dataFolder();
  if (!data) return;
  const std::string model = (*data / "models" / GENERATE("Fox.glb", "CesiumMan.glb")).generic_string();
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 30}, "objects": [{"at": [-1.5, -1], "model": ")" +
          model + "\"}]}");
  ui::Document& document = rig.document();
  for (const vec2 velocity : {vec2(1.5F, 0), vec2(0), vec2(0, 1.2F), vec2(-1.5F, 1)}) {
    document.apply(scene::Steer{0, velocity});
    for (int i = 0; i < 60; ++i) document.step();
  }
  document.remove(0);
  engine::Engine saved(device(), reopened(document.describe()), stage::Quality::Low);
  CHECK(mismatch(depthMap(saved), depthMap(document.engine())) < 0.15F);
}

TEST_CASE("an edit that reshapes the cover shows by itself while paused, and a still waits for it", "[ui]") {
  Rig rig(
      R"({"base": "studio", "params": {"render.still_samples": 1, "quality": "low"}, "objects": [{"shape": "boulder"}]})");
  rig.look();
  rig.document().setParams({{"toon.snow_direction", vec3(1, 0, 0)}});
  rig.look();
  CHECK(rig.document().busy());
  while (rig.workbench.idleSeconds() < 0.1) rig.look();
  CHECK_FALSE(rig.document().busy());

  rig.document().undo();
  engine::Engine saved(device(), reopened(rig.document().describe()), stage::Quality::Low);
  CHECK(largestDifference(rig.document().engine().picture({96, 64}), saved.picture({96, 64})) == 0);
}

TEST_CASE("an image parameter is read off the UI thread, and undo and redo do not read it again", "[ui]") {
  Rig rig;
  const io::Path file = rig.folder / "large.png";
  io::Image image{{2048, 1100}, 4, std::vector<std::uint8_t>(std::size_t{2048} * 1100 * 4, 255)};
  image.values[image.values.size() - 4] = 0;
  io::writePng(file, image);
  rig.session.useAsValue(file, [&](const params::Value& path) { rig.document().setParams({{"snow.map", path}}); });
  CHECK_FALSE(rig.session.scene().changed());
  rig.finishJobs();
  const std::weak_ptr<const gl::Texture> texture = stage::heldImage(io::textFromPath(file));
  REQUIRE_FALSE(texture.expired());
  CHECK(texture.lock()->read({{2046, 1099}, {2, 1}}) == std::vector<float>{1, 1, 1, 1, 0, 1, 1, 1});
  rig.look();
  rig.document().undo();
  rig.look();
  rig.document().redo();
  CHECK(stage::heldImage(io::textFromPath(file)) == texture.lock());
  CHECK(rig.document().values().get("snow.map") == params::Value(io::textFromPath(file)));
}

TEST_CASE("a recording replays objects as they were added, moved, removed and brought back", "[ui]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "box", "at": [-1, 0]}, {"shape": "sphere", "at": [1, 1]}]})");
  ui::Document& document = rig.document();
  const auto specsOf = [](const scene::Scene& scene) {
    std::vector<scene::ObjectSpec> specs;
    for (const scene::Object& object : scene.objects()) specs.push_back(object.spec);
    return specs;
  };
  std::vector<std::vector<scene::ObjectSpec>> states{specsOf(document.scene())};
  document.startRecording();
  const std::vector<std::function<void()>> edits{
      [&] { document.put({.shape = "sphere", .size = 0.4F, .position = vec3(0, 0.3F, -1), .falls = true}); },
      [&] {
        document.put(ui::movedTo(document.scene().find(0)->spec, {0.5F, 0}), 0);
      },
      [&] { document.remove(1); }, [&] { document.undo(); }, [&] { document.remove(2); }};
  for (const auto& edit : edits) {
    run(rig, 12);
    edit();
    document.commit();
    states.push_back(specsOf(document.scene()));
  }
  const scene::Description recording = reopened(document.stopRecording());
  ui::Document replay(device(), recording, stage::Quality::Low);
  for (std::size_t i = 0; i < states.size(); ++i) {
    replay.engine().advanceTo(0.2 * i);
    CHECK((specsOf(replay.scene()) == states[i]));
  }
  CHECK(largestDifference(depthMap(replay.engine()), depthMap(document.engine())) < 1e-3F);
  // Saved again after it has played, it is the same recording.
  CHECK((replay.describe().objects == recording.objects));
  CHECK((replay.describe().events == recording.events));
}

TEST_CASE("any key, button or wheel ends the tour where it is", "[ui]") {
  Rig rig(R"({"base": "flat", "camera": {"position": [0, 3, 6], "target": [0, 0, 0]}})");
  ui::Document& document = rig.document();
  const std::vector<std::function<void()>> inputs{[&] { rig.tap(keyOf('T')); }, [&] { rig.tap(keyOf('X')); },
                                                  [&] { rig.click(rig.view().end() + vec2(150, -12)); },
                                                  [&] { rig.send({{.kind = Rig::Kind::Wheel}}); }};
  for (const auto& input : inputs) {
    const scene::Camera before = document.camera();
    rig.tap(keyOf('T'));
    CHECK_FALSE(rig.session.clock.paused);
    rig.moveTo(rig.view().centre());
    run(rig, 60);
    const scene::Camera reached = document.camera();
    CHECK(glm::distance(reached.position, before.position) > 0.02F);
    input();
    run(rig, 30);
    CHECK(glm::distance(document.camera().position, reached.position) < 1e-4F);
  }
  CHECK_FALSE(rig.session.scene().changed());
}

TEST_CASE("a preset is one click and one undo step, keeps the paint, and leaves nothing for the next", "[ui]") {
  Rig rig;
  ui::Document& document = rig.document();
  document.apply(scene::Stamp{});
  document.commit();
  const params::Values before = document.values();
  rig.click(rig.firstRow(60) - vec2(0, 30));
  CHECK(ui::presets()[0].holdsIn(document.values()));
  CHECK(depthAt(document.engine(), {0, 0}) > 0.1F);
  rig.ctrl('Z');
  CHECK((document.values() == before));

  params::Values values(engine::parameters());
  values.apply(scene::loadScene("valley", engine::parameters()).params);
  for (const ui::Preset& preset : ui::presets()) values.apply(preset.params);
  params::Values last(engine::parameters());
  last.apply(scene::loadScene("spring-thaw", engine::parameters()).params);
  CHECK((values == last));
}

TEST_CASE("marks that have faded or been cleared, and old undo steps, are let go", "[ui]") {
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 0, "snow.texel_size": 0.05}})");
  ui::Document& document = rig.document();
  for (int i = 0; i < 300; ++i) {
    document.apply(scene::Stamp{{i % 7, 0}});
    if (i == 50) document.apply(scene::Clear{});
    document.commit();
  }
  for (int i = 0; i < 3600; ++i) document.step();
  CHECK(document.marks().size() == 251);
  int undone = 0;
  for (; document.canUndo(); ++undone) document.undo();
  CHECK(undone == 200);
  document.setParams({{"snow.decay_seconds", 10.0F}});
  document.commit();
  for (int i = 0; i < 3600; ++i) document.step();
  CHECK(document.marks().size() == 1);
}
