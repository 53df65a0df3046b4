#include <nlohmann/json.hpp>

#include "base/noise.hpp"
#include "editor/rig.hpp"
#include "engine/textures.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;
using editor::keyOf;

namespace {

/// Pixels into the side panel.
constexpr float kSliderStart = 156;
constexpr float kNumber = 295;
constexpr float kReset = 333;
/// From a row's label down to its slider.
constexpr vec2 kToTrack{0, 20};

float numberOf(Rig& rig, std::string_view key) { return std::get<float>(rig.document().values().get(key)); }

io::Path writeFlatImage(const io::Path& file, ivec2 size, std::array<std::uint8_t, 4> color) {
  Image image{size, 4};
  for (int i = 0; i < size.x * size.y; ++i) image.values.insert(image.values.end(), color.begin(), color.end());
  io::writePng(file, image);
  return file;
}

vec3 colorAt(const Image& image, ivec2 at) {
  return {image.at(at.x, at.y, 0), image.at(at.x, at.y, 1), image.at(at.x, at.y, 2)};
}

}  // namespace

TEST_CASE("every parameter has a widget that changes it, and a reset", "[ui]") {
  Rig rig(R"({"base": "studio"})");
  const params::Values before = rig.document().values();
  const io::Path image = writeFlatImage(rig.folder / "image.png", {2, 2}, {9, 9, 9, 255});
  for (const params::Spec& spec : engine::parameters().specs()) {
    using params::Type;
    INFO(spec.key);
    rig.search(spec.key);
    const params::Value& value = before.get(spec.key);
    rig.click(rig.firstRow(spec.type == Type::Float || spec.type == Type::Int
                               ? kNumber
                               : kSliderStart + 8 + 40 * (spec.type != Type::Bool)));
    if (spec.type == Type::Choice) {
      rig.click(rig.firstRow(kSliderStart + 60) + vec2(0, spec.choiceIndex(value) == 0 ? 51 : 30));
    } else if (!spec.gradients.empty()) {
      rig.look();
      rig.click(rig.firstRow(kSliderStart + 60) + vec2(0, 85));  // One of the ramps that the editor offers.
      rig.click({5, 5});                                         // A click outside closes it.
    } else if (spec.type == Type::Image) {
      REQUIRE(rig.workbench.ui().chooser.isOpen());
      for (const wchar_t letter : image.u32string())
        rig.send({{.kind = Rig::Kind::Text, .character = char32_t(letter)}});
    } else if (spec.type == Type::Color) {
      rig.ctrl('A');
      rig.type("#123456");
    } else if (spec.type != Type::Bool) {
      const bool atMost = value == params::Value(spec.max) || value == params::Value(static_cast<int>(spec.max));
      rig.type(std::to_string(atMost || spec.type == Type::Vec3 ? spec.min : spec.max));
    }
    rig.tap(Key::Enter);
    rig.finishJobs();
    const params::Overrides changes = rig.document().values().changesFrom(before);
    REQUIRE(changes.size() == 1);
    REQUIRE(changes.contains(spec.key));
    rig.click(rig.firstRow(kReset));
    REQUIRE(rig.document().values() == before);
  }
}

TEST_CASE("a drag belongs to the panel or to the scene, never to both", "[ui]") {
  Rig rig;
  rig.search("weather.wind_speed");
  rig.drag(rig.firstRow(kSliderStart + 60) + kToTrack, rig.firstRow(kSliderStart + 30) + kToTrack);
  const float wind = numberOf(rig, "weather.wind_speed");
  CHECK(wind > 0);

  rig.drag(rig.firstRow(kSliderStart + 60) + kToTrack, {20, 300}, 30);
  CHECK(numberOf(rig, "weather.wind_speed") == 0);
  CHECK(rig.document().describe().events.empty());
  rig.ctrl('Z');
  CHECK(numberOf(rig, "weather.wind_speed") == wind);

  const scene::Camera camera = rig.document().camera();
  rig.moveTo(rig.view().centre());
  rig.send({{Rig::Kind::Press, Key::MouseRight}});
  rig.click(rig.firstRow(kSliderStart + 70) + kToTrack);
  rig.tap(keyOf('F'));
  rig.send({{Rig::Kind::Release, Key::MouseRight}});
  CHECK(rig.document().camera() != camera);
  CHECK(numberOf(rig, "weather.wind_speed") == wind);
  CHECK(rig.document().describe().events.empty());
}

TEST_CASE("typing in a field works no shortcut", "[ui]") {
  Rig rig;
  rig.ctrl('F');
  for (const char letter : {' ', '3', '.'}) rig.tap(keyOf(letter));
  rig.session.update(1);
  CHECK(rig.session.tools.tool == editor::Tool::Footprints);
  CHECK(rig.document().engine().seconds() == 0);
}

TEST_CASE("the brush lands under the pointer at any display scale", "[ui]") {
  const float scale = GENERATE(1.0F, 1.25F, 2.0F);
  Rig rig(kSnowFromAbove, scale);
  CHECK(rig.view().size == vec2(360, 400) * scale);
  rig.tap(keyOf('2'));
  rig.click(vec2(280, 50) * scale);
  const std::vector<scene::Stamp> stamps = actionsOf<scene::Stamp>(rig.document().describe());
  REQUIRE(stamps.size() == 1);
  CHECK(glm::distance(stamps[0].at, vec2(1, -1.5)) < 0.005F);
}

TEST_CASE("shrinking to nothing and back keeps the marks, and time does not leap", "[ui]") {
  Rig rig;
  rig.drag({100, 100}, {250, 300});
  const FloatImage marks = depthMap(rig.document().engine());
  rig.session.clock.paused = false;
  for (const ivec2 size : {ivec2(0, 0), ivec2(1, 1), ivec2(3, 300), rig.size}) {
    rig.workbench.resize(size, 1);
    rig.workbench.frame(3600, true);
  }
  CHECK(rig.document().engine().seconds() == 0);
  CHECK(largestDifference(marks, depthMap(rig.document().engine())) == 0);
  CHECK(rig.messages().empty());
}

TEST_CASE("paused with no input it sleeps, and a moving pointer does not redraw the scene", "[ui]") {
  Rig rig;
  for (int i = 0; i <= engine::Engine::kSettlingFrames; ++i) rig.look();
  rig.session.close();
  CHECK(rig.workbench.idleSeconds() < 0.1);
  rig.look();
  CHECK(std::isinf(rig.workbench.idleSeconds()));
  const std::size_t draws = device().profiler().draws();
  rig.moveTo({50, 50});
  rig.look();
  CHECK(device().profiler().draws() == draws + 1);
  rig.tap(keyOf(' '));
  CHECK(rig.session.idleSeconds() == 0);
}

TEST_CASE("a bad dropped file gets a message and changes nothing", "[ui]") {
  Rig rig;
  rig.drag({100, 100}, {250, 300});
  const editor::Document* document = &rig.document();
  const std::uint64_t revision = document->revision();
  for (const char* name : {"bad.json", "bad.glb", "bad %s.txt"}) {
    rig.drop(rig.folder.write(name, "{ not what it seems"));
    CHECK(mentions(rig.messages(), name));
  }
  rig.drop(rig.folder.write("bad.png", "not a picture"));
  rig.session.useAsReference(rig.session.droppedImage.value_or(""));
  rig.finishJobs();
  CHECK(mentions(rig.messages(), "bad.png"));
  REQUIRE(&rig.document() == document);
  CHECK(document->revision() == revision);
}

TEST_CASE("a dropped model stands under the pointer, selected, and is there on reopening", "[ui]") {
  Rig rig;
  rig.moveTo({280, 50});
  rig.drop(rig.folder.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
  REQUIRE(rig.session.selected() != nullptr);
  rig.ctrl('S');
  rig.finishJobs();
  rig.drop(rig.folder / "start.json");
  REQUIRE(rig.document().scene().objects().size() == 1);
  CHECK(glm::distance(xz(rig.document().scene().objects()[0].bounds().centre()), vec2(1, -1.5)) < 0.1F);
}

TEST_CASE("unsaved work is kept until it is saved, and offered at the next start", "[ui]") {
  Rig rig;
  rig.drag({100, 100}, {250, 300});
  const FloatImage marks = depthMap(rig.document().engine());
  rig.session.update(editor::Files::kKeepSeconds);
  rig.finishJobs();
  CHECK(rig.workbench.title() == "start* - Thaw");
  rig.session.scene().unsavedFile.reset();  // As the end of the process would.

  editor::Session next(device(), rig.folders);
  REQUIRE(next.files.offered);
  next.files.restore(io::Path(next.files.offered.value_or("")));
  next.files.reading().poll(true);
  next.update(0, true);
  CHECK(next.scene().name == "start");
  CHECK(next.scene().changed());
  CHECK(largestDifference(marks, depthMap(next.document().engine())) < kHairline);

  next.files.save(rig.folder.write("a file", "") / "cannot be in it.json");
  next.files.flush();
  CHECK(next.scene().changed());
  CHECK_FALSE(std::filesystem::is_empty(rig.folders.unsaved));
  next.files.save(rig.folder / "kept.json");
  next.close();
  CHECK(std::filesystem::is_empty(rig.folders.unsaved));
}

TEST_CASE("settings survive, and a corrupt settings file is kept", "[ui]") {
  Rig rig;
  rig.ctrl('B');
  rig.session.settings.uiScale = 1.5F;
  rig.session.close();
  CHECK(editor::Session(device(), rig.folders).settings == rig.session.settings);

  const std::string broken = GENERATE("{\"ui_scale\": 1.", "{\"recent\": 3}", "[]");
  io::writeFile(rig.folders.settings / "settings.json", broken);
  editor::Session next(device(), rig.folders);
  CHECK(next.notices.shown().size() == 1);
  next.settings.tab = 2;
  next.close();
  int copies = 0;
  for (const auto& entry : std::filesystem::directory_iterator(rig.folders.settings)) {
    copies += io::readFile(entry.path(), 1) == broken;
  }
  CHECK(copies == 1);
}

TEST_CASE("a reference shows by wipe, beside, overlaid and as a difference, and can be lined up", "[ui]") {
  using Mode = editor::Comparison::Mode;
  Rig rig;
  const ivec2 left{90, 200};
  const ivec2 right{270, 200};
  const vec3 red{200, 0, 0};
  for (int i = 0; i < engine::Engine::kSettlingFrames; ++i) rig.look();
  const Image live = rig.look();
  rig.session.useAsReference(writeFlatImage(rig.folder / "red.png", {37, 23}, {200, 0, 0, 255}));
  rig.finishJobs();
  editor::Comparison& comparison = rig.session.viewer.comparison;
  const auto shown = [&](Mode mode, ivec2 at) {
    comparison.mode = mode;
    return colorAt(rig.look(), at);
  };
  comparison.gain = 1;
  CHECK(glm::distance(shown(Mode::Overlay, right), (red + colorAt(live, right)) / 2.0F) < 2);
  CHECK(glm::distance(shown(Mode::Difference, right), glm::abs(red - colorAt(live, right))) < 2);
  CHECK(shown(Mode::Wipe, right) == colorAt(live, right));
  CHECK(shown(Mode::SideBySide, left) == red);
  CHECK(shown(Mode::SideBySide, right) != red);
  CHECK(shown(Mode::Wipe, left) == red);
  rig.drag({180, 100}, {330, 100});
  CHECK(shown(Mode::Wipe, right) == red);

  comparison.liningUp = true;
  rig.look();
  rig.drag({40, 60}, {40, 300});
  CHECK(shown(Mode::Wipe, left) != red);
  CHECK(rig.document().describe().events.empty());
}

TEST_CASE("A and B take the same paint under their own values", "[ui]") {
  Rig rig;
  editor::Document& document = rig.document();
  document.setParams({{"snow.displacement", 0.05F}});
  document.apply(scene::Stamp{{-1, 0}});
  document.setTwin({});
  document.setParams({{"snow.displacement", 0.1F}});
  document.apply(scene::Stamp{{1, 0}});
  for (const float x : {-1.0F, 1.0F}) {
    CHECK(depthAt(*document.twin(), {x, 0}) == Approx(0.05).epsilon(0.03));
    CHECK(depthAt(document.engine(), {x, 0}) == Approx(0.1).epsilon(0.03));
  }
  document.undo();
  CHECK(depthAt(*document.twin(), {1, 0}) < kHairline);
}

TEST_CASE("every lesson shows a difference, and leaves the user's scene as it was", "[ui]") {
  Rig rig;
  const editor::Document* own = &rig.document();
  CHECK(editor::lessons().size() >= 11);
  for (const editor::Lesson& lesson : editor::lessons()) {
    INFO(lesson.title);
    rig.session.files.openLesson(lesson);
    rig.finishJobs();
    const auto picture = [](engine::Engine& engine) {
      return Image{{160, 160}, 4, engine.draw({160, 160}).readBytes()};
    };
    const Image wrong = picture(*rig.document().twin());
    CHECK(largestDifference(wrong, picture(rig.document().engine())) > 12);
  }
  rig.session.files.closeLesson();
  rig.finishJobs();
  CHECK(&rig.document() == own);
}

TEST_CASE("the inspector shows a map beside the scene, stretched over its range", "[ui]") {
  Rig rig;
  rig.document().apply(scene::Stamp{{1, 1}, "round", 0.6F});
  rig.session.viewer.inspection = {.map = "snow-depth", .metres = 4};
  const Image image = rig.look();
  CHECK(colorAt(image, {270 + 45, 200 + 45}).r > 240);
  CHECK(colorAt(image, {270 + 45, 200 - 45}).r < 128);
  for (const std::string_view name : engine::mapNames()) {
    rig.session.viewer.inspection = {.map = std::string(name), .metres = 1};
    rig.look();
    const bool isOfRipples = name.starts_with("water-") && name != "water-depth" && name != "water-flow";
    CHECK(rig.session.viewer.inspection.image.values.empty() == isOfRipples);
  }
  CHECK(rig.messages() == "the scene has no water\n");
}

TEST_CASE("the inspector shows any live texture, with NaN and infinity in magenta", "[ui]") {
  Rig rig;
  const auto listed = [](const char* name) { return std::ranges::count(engine::textureNames(), name) == 1; };
  editor::Inspection& inspection = rig.session.viewer.inspection;
  {
    gl::Texture texture("made up", {2, 2}, gl::Format::Rg32F);
    const gl::Texture namesake("made up", {1, 1}, gl::Format::Rgba8);
    texture.upload(std::array{2.0F, 2.0F, 4.0F, 2.0F, NAN, 2.0F, 2.0F, INFINITY}.data());
    CHECK(listed("gpu-made-up-2"));
    inspection = {.map = "gpu-made-up"};
    const Image image = rig.look();
    CHECK(colorAt(image, {270 - 45, 200 + 45}) == vec3(0));
    CHECK(colorAt(image, {270 + 45, 200 + 45}) == vec3(255, 0, 0));
    CHECK(colorAt(image, {270 - 45, 200 - 45}) == vec3(255, 0, 255));
    CHECK(colorAt(image, {270 + 45, 200 - 45}) == vec3(255, 0, 255));
    CHECK(engine::mapRange(inspection.map, inspection.image) == vec2(2, 4));
    inspection.markNan = false;
    CHECK(colorAt(rig.look(), {270 - 45, 200 - 45}) == vec3(0));
  }
  CHECK_FALSE(listed("gpu-made-up"));

  rig.document().apply(scene::Stamp{{1, 1}, "round", 0.6F});
  rig.look();
  CHECK(listed("gpu-snow-marks"));
  CHECK(listed("gpu-shadow-map"));
  for (const std::string& name : engine::textureNames()) {
    inspection = {.map = name};
    rig.look();
    CHECK_FALSE(inspection.image.values.empty());
  }
  CHECK(rig.messages().empty());
}

TEST_CASE("Grow, Melt, Set and Reset are undone and redone, on one object or on all", "[ui]") {
  Rig rig(R"({"base": "studio", "params": {"toon.growth_speed": 2, "toon.target_snow_amount": 0.5},
      "objects": [{"shape": "sphere", "position": [-0.6, 0, 0]}, {"shape": "sphere", "position": [0.6, 0, 0]}]})");
  using Command = scene::Cover::Command;
  editor::Document& document = rig.document();
  const auto settledMask = [&] {
    for (int i = 0; i < 40; ++i) document.step();
    return document.engine().exportMap("cover-mask", {96, 64});
  };
  std::vector masks{settledMask()};
  for (const scene::Cover& cover :
       {scene::Cover{Command::Set, 0.8F, {}}, {Command::Melt, 0, 1}, {Command::Grow, 0, 0}, {Command::Reset, 0, {}}}) {
    document.apply(cover);
    document.commit();
    masks.push_back(settledMask());
    CHECK(largestDifference(masks.back(), masks[masks.size() - 2]) > 0.5F);
  }
  for (std::size_t i = masks.size() - 1; i-- > 0;) {
    document.undo();
    CHECK(largestDifference(settledMask(), masks[i]) < 0.1F);
  }
  CHECK(actionsOf<scene::Cover>(document.describe()).empty());
  for (std::size_t i = 1; i < masks.size(); ++i) {
    document.redo();
    CHECK(largestDifference(settledMask(), masks[i]) < 0.1F);
  }
}

TEST_CASE("pictures, films, maps and engine exports are written", "[ui]") {
  Rig rig;
  rig.document().setParams({{"toon.snow_hardness", 7.0F}, {"render.still_samples", 1}});
  editor::Exports& exports = rig.session.exports;
  exports.screenshot(rig.folder / "still.png", {50, 70});
  exports.map(rig.folder / "depth.png", "snow-depth", {1, 1}, {vec2(0), vec2(1)});
  exports.toEngine(exporting::targetNamed("unity"), rig.folder / "unity");
  exports.startFilm(rig.folder / "f/%02d.png", {32, 32}, 20, 0.2F);
  while (exports.filming()) rig.session.update(1);
  rig.finishJobs();
  CHECK(io::readImage(rig.folder / "still.png").size == ivec2(50, 70));
  CHECK(io::readImage(rig.folder / "depth.png").size == ivec2(100, 100));
  CHECK(nlohmann::json::parse(io::readFile(rig.folder / "unity/Values/Tutorial.json", 1))["toon"]["_SnowHardness"] ==
        7);
  CHECK(exports.report().value_or(exporting::Report()).written > 0);
  CHECK(std::distance(std::filesystem::directory_iterator(rig.folder / "f"), {}) == 4);
  CHECK(rig.document().engine().seconds() == Approx(0.2));
}

TEST_CASE("dragging the field's resolution resamples the marks once, at the end", "[ui]") {
  Rig rig;
  rig.search("snow.texel_size");
  rig.moveTo(rig.firstRow(kSliderStart + 40) + kToTrack);
  rig.send({{Rig::Kind::Press, Key::MouseLeft}});
  rig.moveTo(rig.firstRow(kSliderStart + 60) + kToTrack);
  CHECK(rig.document().revision() == 0);
  rig.send({{Rig::Kind::Release, Key::MouseLeft}});
  CHECK(rig.document().revision() == 1);
  CHECK(numberOf(rig, "snow.texel_size") > 0.03F);
}
