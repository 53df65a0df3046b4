#include "base/noise.hpp"
#include "editor/document/objects.hpp"
#include "editor/rig.hpp"
#include "editor/session/presets.hpp"
#include "render/textures.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;
using editor::keyOf;

TEST_CASE("a stroke is one undo step, as are smoothing and clearing", "[ui]") {
  Rig rig;
  engine::Engine& engine = rig.document().engine();
  const vec2 middle = rig.view().centre();
  std::vector<FloatImage> states{depthMap(engine)};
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
  editor::Document& document = rig.document();
  const auto text = [&] { return document.snapshot().text({}); };
  std::vector<std::string> states{text()};
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const auto objects = document.scene().objects();
    const auto kind = static_cast<int>(random.between(0, objects.empty() ? 3 : 6));
    const scene::Object* some = objects.empty() ? nullptr : &objects[i % objects.size()];
    if (kind == 0) document.setParams({{"toon.snow_amount", random.between(0, 1)}});
    if (kind == 1) document.apply(scene::Stamp{{random.around(2), random.around(2)}});
    if (kind == 2) document.put({.shape = "box", .at = {random.around(9), 5}});
    if (kind == 3) document.put(editor::movedTo(some->spec, {random.around(9), 7}), some->id);
    if (kind == 4) editor::duplicate(document, *some);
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
  rig.run(90);
  rig.send({{Rig::Kind::Release, Key::MouseLeft}});
  CHECK(rig.document().describe().objects[0].at.x == Approx(1).margin(0.1));
  CHECK(depthAt(rig.document().engine(), {0, 0}) > 0.01F);
  rig.ctrl('Z');
  CHECK(rig.centreOf(0).x == Approx(-1).margin(0.01));

  rig.ctrl('D');
  CHECK(rig.document().scene().objects().size() == 2);
  rig.tap(Key::Delete);
  REQUIRE(rig.document().scene().objects().size() == 1);
  CHECK(rig.document().scene().objects()[0].id == 0);

  rig.tap(keyOf('7'));
  rig.click(middle + vec2(0, 100));
  rig.run(120);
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
  engine::Engine saved(device(), reopened(rig.document().describe()), render::Quality::Low);
  CHECK(cover(saved) < 0.1F);
  rig.ctrl('Z');
  CHECK(cover(rig.document().engine()) > 0.9F);
}

TEST_CASE("undoing a wipe of one object leaves the cover of another as it was", "[ui]") {
  Rig rig(
      R"({"base": "studio", "params": {"toon.snow_amount": 1}, "camera": {"position": [0, 2, 0], "target": [0, 0, 0], "fov": 90},
      "objects": [{"shape": "box", "size": 2, "position": [0, -1, 0]}, {"shape": "box", "position": [9, 0, 0]}]})");
  const auto cover = [&] { return rig.document().engine().exportMap("cover-mask", {300, 300}).values; };
  const std::vector<float> whole = cover();
  rig.document().apply(scene::Dust{vec3(0), 0.7F, -0.8F});
  rig.document().commit();
  const std::vector<float> wiped = cover();
  CHECK((wiped != whole));
  rig.document().apply(scene::Dust{{9, 0.5F, 0}, 0.7F, -1});
  rig.document().commit();
  rig.document().undo();
  CHECK((cover() == wiped));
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
  engine::Engine saved(device(), reopened(rig.document().describe()), render::Quality::Low);
  CHECK(largestDifference(rig.document().engine().picture({96, 64}), saved.picture({96, 64})) == 0);
}

TEST_CASE("an image parameter is read off the UI thread, and undo and redo do not read it again", "[ui]") {
  Rig rig;
  const io::Path file = rig.folder / "large.png";
  Image image{{2048, 1100}, 4, std::vector<std::uint8_t>(std::size_t{2048} * 1100 * 4, 255)};
  image.values[image.values.size() - 4] = 0;
  io::writePng(file, image);
  rig.session.useAsValue(file, [&](const params::Value& path) { rig.document().setParams({{"snow.map", path}}); });
  CHECK_FALSE(rig.session.scene().changed());
  rig.finishJobs();
  const std::weak_ptr<const gl::Texture> texture = render::heldImage(io::textFromPath(file));
  REQUIRE_FALSE(texture.expired());
  CHECK(texture.lock()->read({{2046, 1099}, {2, 1}}) == std::vector<float>{1, 1, 1, 1, 0, 1, 1, 1});
  rig.look();
  rig.document().undo();
  rig.look();
  rig.document().redo();
  CHECK(render::heldImage(io::textFromPath(file)) == texture.lock());
  CHECK(rig.document().values().get("snow.map") == params::Value(io::textFromPath(file)));

  // Chosen again once it has been edited, it shows as it is now.
  io::writePng(file, {{1, 1}, 4, {0, 255, 0, 255}});
  rig.session.useAsValue(file, [&](const params::Value& path) { rig.document().setParams({{"snow.map", path}}); });
  rig.finishJobs();
  REQUIRE_FALSE(texture.expired());
  CHECK(texture.lock()->read() == std::vector<float>{0, 1, 0, 1});
}

TEST_CASE("a preset is one click and one undo step, keeps the paint, and leaves nothing for the next", "[ui]") {
  Rig rig;
  editor::Document& document = rig.document();
  document.apply(scene::Stamp{});
  document.commit();
  const params::Values before = document.values();
  rig.click(rig.firstRow(60) + vec2(0, 91));
  CHECK(editor::presets()[0].holdsIn(document.values()));
  CHECK(depthAt(document.engine(), {0, 0}) > 0.1F);
  rig.ctrl('Z');
  CHECK((document.values() == before));

  params::Values values(engine::parameters());
  values.apply(scene::loadScene("valley", engine::parameters()).params);
  for (const editor::Preset& preset : editor::presets()) values.apply(preset.params);
  params::Values last(engine::parameters());
  last.apply(scene::loadScene("spring-thaw", engine::parameters()).params);
  CHECK((values == last));
}

TEST_CASE("marks that have faded or been cleared, and old undo steps, are let go", "[ui]") {
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 0, "snow.texel_size": 0.05}})");
  editor::Document& document = rig.document();
  for (int i = 0; i < 300; ++i) {
    document.apply(scene::Stamp{{i % 7, 0}});
    if (i == 50) document.apply(scene::Clear{});
    document.commit();
  }
  for (int i = 0; i < 3600; ++i) document.step();
  CHECK(document.marks().size() == 250);
  int undone = 0;
  for (; document.canUndo(); ++undone) document.undo();
  CHECK(undone == 200);
  document.setParams({{"snow.decay_seconds", 10.0F}});
  document.commit();
  for (int i = 0; i < 3600; ++i) document.step();
  CHECK(document.marks().size() == 1);
}
