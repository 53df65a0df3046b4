// What is on screen is what reopens.
#include <fmt/format.h>

#include "base/noise.hpp"
#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"
#include "editor/kit.hpp"
#include "editor/rig.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr std::string_view kRedBox = R"({"base": "studio", "params": {"toon.snow_amount": 0, "quality": "high"},
    "camera": {"position": [0, 4, 0.01], "target": [0, 0, 0], "fov": 60},
    "objects": [{"shape": "box", "size": 1.2, "position": [-1, 0.6, 0], "color": [0.8, 0.1, 0.1]}])";

constexpr std::string_view kScript = R"({"version": 2, "base": "flat",
    "params": {"quality": "low", "render.still_samples": 1, "snow.decay_seconds": 2}, "events": [
    {"type": "set", "params": {"snow.berm": 0}}, {"type": "stamp", "at": [-1, 0], "radius": 0.4},
    {"type": "set", "params": {"snow.berm": 1}}, {"type": "stamp", "at": [1, 0], "radius": 0.4},
    {"time": 0.1, "type": "set", "params": {"sky.sun_elevation": 5}}, {"time": 0.1, "type": "clear"},
    {"time": 0.1, "type": "put", "object": 0, "as": {"shape": "box", "position": [0, 2, 0]}},
    {"time": 0.1, "type": "look", "position": [0, 10, 1], "target": [0, 0, 0]}]})";

FloatImage coverMask(engine::Engine& engine) { return engine.exportMap("cover-mask", {96, 96}); }

float meanDifference(const FloatImage& a, const FloatImage& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) sum += std::abs(a.values[i] - b.values[i]);
  return static_cast<float>(sum / static_cast<double>(a.values.size()));
}

float meanOf(const FloatImage& image) {
  return meanDifference(image, {image.size, image.channels, std::vector<float>(image.values.size())});
}

std::vector<scene::ObjectSpec> specsIn(editor::Document& document) {
  std::vector<scene::ObjectSpec> specs;
  for (const scene::Object& object : document.scene().objects()) specs.push_back(document.specOf(object));
  return specs;
}

/// One thing that a user might do, chosen at random.
void editAtRandom(editor::Document& document, Random& random) {
  const auto below = [&](std::size_t count) { return std::min<std::size_t>(random.between(0, count), count - 1); };
  const auto anywhere = [&] { return rounded(vec2{random.around(1.5F), random.around(1.5F)}, 100); };
  const std::span<const scene::Object> objects = document.scene().objects();
  // Away from the others, since a box that is set down in another climbs onto it.
  const auto freePlace = [&] {
    vec2 place = anywhere();
    const auto isNear = [&](const scene::Object& other) { return glm::distance(placeOf(other.spec), place) < 0.9F; };
    while (std::ranges::any_of(objects, isNear)) place = rounded(place * 1.1F + anywhere() * 0.3F, 100);
    return place;
  };
  const std::size_t kind = below(objects.empty() ? 11 : 20);
  if (kind <= 1) document.apply(scene::Stamp{anywhere(), "paw", 0.3F, 0.6F, std::round(random.around(180))});
  if (kind == 2) document.apply(scene::Line{anywhere(), anywhere(), 0.2F, below(3) == 0 ? -0.7F : 0.5F});
  if (kind == 3 && below(3) == 0) document.apply(scene::Clear{});
  if (kind == 4) document.setParams({{std::array{"snow.berm", "snow.crumble"}[below(2)], random.between(0, 1)}});
  if (kind == 5)
    document.setParams({{std::array{"toon.snow_amount", "sky.clouds"}[below(2)], random.between(0, 0.5F)}});
  if (kind == 6) document.put({.shape = "box", .size = 0.6F, .at = freePlace()});
  if (kind == 7 || kind == 8) document.undo();
  if (kind == 9) document.redo();
  if (kind == 10) document.apply(scene::Cover{scene::Cover::Command::Set, random.between(0, 1)});
  if (kind > 10) {
    const scene::Object& object = objects[below(objects.size())];
    const vec3 top = atHeight(xz(object.bounds().centre()), object.bounds().max.y);
    if (kind <= 14) document.apply(scene::Dust{top, 0.25F, kind == 14 ? -1.0F : 1.0F});
    if (kind >= 15 && kind <= 17) document.put(editor::movedTo(object.spec, freePlace()), object.id);
    if (kind == 18) document.remove(object.id);
    if (kind == 19) document.apply(scene::Cover{scene::Cover::Command::Set, random.between(0, 1), object.id});
  }
  document.commit();
}

/// One edit of a model, chosen at random among those that the Objects tab and its tools make.
void layOutAtRandom(editor::Document& document, Random& random) {
  const auto below = [&](std::size_t count) { return std::min<std::size_t>(random.between(0, count), count - 1); };
  const auto anywhere = [&] { return vec2{random.around(20), random.around(20)}; };
  const scene::Object& object = document.scene().objects()[below(document.scene().objects().size())];
  const std::uint32_t id = object.id;
  scene::ObjectSpec spec = editor::specAsItStands(document, object);
  const vec3 pivot = editor::pivotOf(document.scene(), object, spec);
  const std::size_t kind = below(13);
  if (kind == 0) spec = editor::shifted(editor::heldInPlace(object, spec), atHeight(anywhere(), random.between(0, 3)));
  if (kind == 1) spec = editor::turnedAbout(spec, pivot, static_cast<int>(below(3)), random.around(400));
  if (kind == 2) spec = editor::scaledAbout(spec, pivot, random.between(0.5F, 2));
  if (kind == 3) spec = editor::withRole(object, spec, static_cast<editor::Role>(below(3)));
  if (kind == 4)
    spec = editor::withPath(spec, below(3) == 0 ? std::vector<vec2>() : std::vector{anywhere(), anywhere()});
  if (kind == 5) spec = editor::setDown(document.scene(), object, spec);
  if (kind == 6) spec.mass = random.between(1, 100);
  if (kind == 7) spec.hide = {object.model->partNames[below(2)]};
  if (kind <= 7) document.put(spec, id);
  if (kind == 8) editor::renameObject(document, id, fmt::format("piece {}", document.revision()));
  if (kind == 9) editor::makeCharacter(document, id);
  if (kind == 10) editor::duplicate(document, object);
  if (kind == 11) document.undo();
  if (kind == 12) document.redo();
  document.commit();
}

}  // namespace

TEST_CASE("after a random layout, the saved scene reopens the same, and undo takes it all back", "[ui][fuzz]") {
  const char* rounds = std::getenv("THAW_SAVING_SEEDS");
  const int seed = GENERATE_COPY(range(1, rounds != nullptr ? std::stoi(rounds) + 1 : 4));
  Rig rig;
  writeBridge(rig.folder, 4);
  rig.folder.write("parent.json", R"({"base": "flat", "objects": [
      {"name": "bridge", "model": "bridge.obj", "size": "file", "origin": [9, 0.2, 0], "ground": true}]})");
  rig.folder.write("child.json", R"({"base": "parent.json", "objects": [{"model": "bridge.obj", "at": [-9, 0]},
      {"model": "bridge.obj", "fixed": true, "scatter": {"count": 2}}]})");
  rig.open("child.json");
  Random random(seed);
  for (const char* name : {"child.json", "elsewhere/child.json"}) {
    editor::Document& document = rig.document();
    const std::vector<scene::ObjectSpec> opened = specsIn(document);
    for (int edit = 0; edit < 30; ++edit) layOutAtRandom(document, random);
    const std::vector<scene::ObjectSpec> specs = specsIn(document);
    const std::vector<scene::Object> objects(document.scene().objects().begin(), document.scene().objects().end());
    CAPTURE(seed, rig.save(name));
    while (document.canUndo()) document.undo();
    CHECK((specsIn(document) == opened));

    rig.open(name);
    REQUIRE((specsIn(rig.document()) == specs));
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
      if (editor::heldPoint(specs[i]) && !specs[i].falls)
        CHECK(glm::distance(rig.centreOf(i), objects[i].bounds().centre()) < 0.001F);
    }
  }
}

TEST_CASE("after random painting, moving, tuning and undoing, the saved scene reopens the same", "[ui][fuzz]") {
  const char* rounds = std::getenv("THAW_SAVING_SEEDS");
  const int seed = GENERATE_COPY(range(1, rounds != nullptr ? std::stoi(rounds) + 1 : 5));
  Rig rig;
  rig.folder.write("parent.json",
                   R"({"base": "flat", "camera": {"position": [0, 6, 0.01], "target": [0, 0, 0], "fov": 45},
      "params": {"quality": "high", "snow.decay_seconds": 0, "snow.texel_size": 0.02, "toon.snow_amount": 0.2, "toon.shelter": false},
      "objects": [{"name": "crate", "shape": "box", "size": 0.7, "at": [1, 1]}, {"shape": "box", "size": 0.6, "position": [-1, 1, 1]}]})");
  rig.folder.write("child.json", R"({"base": "parent.json", // a comment
      "objects": [{"shape": "box", "size": 0.6, "at": [-1, -1]}, {"shape": "box", "size": 0.5, "at": [1, -1], "scatter": {"count": 2, "size": [2, 2]}}],
      "events": [{"type": "set", "params": {"sky.clouds": 1}}, {"type": "stamp"}, {"type": "dust", "at": [-1, 0.5, -1]}]})");
  rig.open("child.json");
  Random random(seed);
  // The second round edits what the first one saved.
  for (const char* name : {"child.json", "elsewhere/child.json"}) {
    editor::Document& document = rig.document();
    for (int edit = 0; edit < 25; ++edit) {
      editAtRandom(document, random);
      document.step();
    }
    const std::string text = rig.save(name);
    CAPTURE(seed, name, text);
    const FloatImage depth = depthMap(document.engine());
    const FloatImage cover = coverMask(document.engine());
    const std::vector<scene::ObjectSpec> specs = specsIn(document);
    const params::Values values = document.values();

    rig.open(name);
    rig.document().step();
    CHECK((rig.document().values() == values));
    CHECK((specsIn(rig.document()) == specs));
    CHECK(meanDifference(depthMap(rig.document().engine()), depth) <= 0.02F * meanOf(depth));
    CHECK(meanDifference(coverMask(rig.document().engine()), cover) <= 0.02F * meanOf(cover));
    CHECK(mentions(text, "// a comment"));
    CHECK(rig.save(name) == text);
  }
}

TEST_CASE("paint belongs to its object when that is moved, deleted and brought back, saved or undone", "[ui]") {
  const bool paintedByFile = GENERATE(false, true);
  Rig rig(std::string(kRedBox) +
          (paintedByFile ? R"(, "events": [{"type": "dust", "at": [-1, 1.2, 0], "radius": 0.4}]})" : "}"));
  editor::Document& document = rig.document();
  if (!paintedByFile) document.apply(scene::Dust{{-1, 1.2F, 0}, 0.4F});
  document.commit();
  document.put(editor::movedTo(document.scene().find(0)->spec, {1, 0}), 0);
  document.commit();
  const FloatImage moved = coverMask(document.engine());
  REQUIRE(meanOf(moved) > 0.01F);
  const auto isAsMoved = [&] {
    return meanDifference(coverMask(rig.document().engine()), moved) < 0.02F * meanOf(moved);
  };

  document.apply(scene::Dust{{1.4F, 1.2F, 0.4F}, 0.3F});
  CHECK_FALSE(isAsMoved());
  document.undo();
  CHECK(isAsMoved());
  document.remove(0);
  document.undo();
  CHECK(isAsMoved());
  rig.save();
  rig.open("start.json");
  CHECK(isAsMoved());
}

TEST_CASE("marks reopen with the blending that they were pressed with", "[ui]") {
  Rig rig(R"({"base": "flat", "events": [{"type": "stamp", "strength": 0.3}, {"type": "stamp", "strength": 0.3}]})");
  editor::Document& document = rig.document();
  for (const auto& [x, blend] : {std::pair(1.0F, "add"), std::pair(-1.0F, "max"), std::pair(1.0F, "alpha")}) {
    document.setParams({{"snow.blend", std::string(blend)}});
    for (int i = 0; i < 2; ++i) document.apply(scene::Stamp{.at = {x, 0}, .strength = 0.3F});
  }
  engine::Engine saved(device(), document.describe());
  CHECK((saved.values() == document.values()));
  CHECK(largestDifference(depthMap(saved), depthMap(document.engine())) < kHairline);
}

TEST_CASE("a Grow that has finished reopens grown", "[ui]") {
  Rig rig(std::string(kRedBox) + "}");
  rig.document().setParams({{"toon.growth_speed", 2.0F}});
  rig.document().apply(scene::Cover{});
  rig.run(40);
  const FloatImage grown = coverMask(rig.document().engine());
  engine::Engine saved(device(), rig.document().describe());
  CHECK(meanDifference(coverMask(saved), grown) < 0.05F * meanOf(grown));
}

TEST_CASE("a script that has played is saved as it was written", "[ui]") {
  Rig rig(kScript);
  rig.run(30);
  CHECK_FALSE(rig.session.scene().changed());
  CHECK(rig.save() == kScript);
}

TEST_CASE("an edit that overrules a script is saved after the event that it overrules", "[ui]") {
  Rig rig(kScript);
  rig.run(12);
  editor::Document& document = rig.document();
  document.setParams({{"snow.berm", 0.5F}, {"sky.sun_elevation", 60.0F}, {"snow.decay_seconds", 0.0F}});
  document.put(editor::movedTo(document.scene().find(0)->spec, {3, 3}), 0);
  document.apply(scene::Stamp{{0, 1}});
  editor::Document saved(device(), document.describe(), render::Quality::Low);
  CHECK(saved.values().get("snow.berm") == params::Value(0.5F));
  CHECK(saved.values().get("sky.sun_elevation") != params::Value(60.0F));
  CHECK(saved.camera() != document.camera());
  for (int i = 0; i < 12; ++i) saved.step();
  CHECK((saved.values() == document.values()));
  CHECK((specsIn(saved) == specsIn(document)));
  CHECK(saved.camera() == document.camera());
  CHECK(largestDifference(depthMap(saved.engine()), depthMap(document.engine())) < kHairline);
}

TEST_CASE("a base and a scatter are kept, even when one of their objects is edited", "[ui]") {
  Rig rig;
  const std::string parent = R"({"base": "flat", "objects": [{"shape": "post", "name": "p"}]})";
  rig.folder.write("parent.json", parent);
  rig.folder.write(
      "child.json",
      R"({"base": "parent.json", "objects": [{"shape": "box", "scatter": {"count": 200, "size": [20, 20]}}]})");
  rig.open("child.json");
  for (const std::uint32_t id : {0, 7})
    rig.document().put(editor::movedTo(rig.document().scene().find(id)->spec, {3, 3}), id);
  rig.document().remove(9);
  const std::string text = rig.save("child.json");
  CHECK(mentions(text, R"("base": "parent.json")"));
  CHECK(mentions(text, R"("count": 200)"));
  CHECK(std::ranges::count(text, '\n') < 20);
  CHECK((scene::parseScene(text, rig.folder.path(), engine::parameters()).objects == specsIn(rig.document())));
  CHECK(rig.save("parent.json") == parent);
  CHECK(mentions(rig.messages(), "this scene is built on it"));
}

TEST_CASE("no mark is let go for being one too many", "[ui]") {
  editor::Changes changes(
      scene::parseScene(R"({"base": "flat", "events": [{"type": "stamp", "at": [9, 9]}]})", {}, engine::parameters()));
  const editor::Marks::Moment now{.pressing = std::make_shared<params::Overrides>()};
  for (int i = 0; i < 200'001; ++i) changes.marks().add({scene::Stamp{{i % 500, i / 500}}, now});
  changes.marks().forget({}, {});
  const std::string text = changes.snapshot(scene::Scene(changes.opened()), {}).text({});
  CHECK(mentions(text, R"({"type": "stamp", "at": [9, 9]},)"
                       "\n    "
                       R"({"type": "stamp"},)"));
  CHECK(std::ranges::count(text, '{') == 200'003);
}
