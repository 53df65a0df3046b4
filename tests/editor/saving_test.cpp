#include "editor/document/objects.hpp"
#include "editor/rig.hpp"
#include "render/textures.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::keyOf;

namespace {

/// The snow that two maps disagree about, as a share of all that the second has moved.
float mismatch(const FloatImage& map, const FloatImage& wanted) {
  double wrong = 0;
  double moved = 0;
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    wrong += std::abs(map.values[i] - wanted.values[i]);
    moved += std::abs(wanted.values[i]);
  }
  return static_cast<float>(wrong / moved);
}

}  // namespace

TEST_CASE("a saved scene brings back its marks as faint as they had become", "[ui]") {
  Rig rig;
  editor::Document& document = rig.document();
  document.setParams({{"snow.decay_seconds", 8.0F}});
  document.apply(scene::Line{{-1, -1}, {1, -1}});
  rig.run(60);
  document.apply(scene::Stamp{{0, 1}});
  rig.run(30);
  engine::Engine saved(device(), document.describe(), render::Quality::Low);
  for (const vec2 point : {vec2(0, -1), vec2(0, 1)}) {
    CHECK(depthAt(saved, point) > 0.005F);
    CHECK(depthAt(saved, point) == Approx(depthAt(document.engine(), point)).epsilon(0.02));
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

TEST_CASE("a saved scene brings back the tracks of what the user walked or dragged, as faint as they were", "[ui]") {
  const std::string object =
      GENERATE(R"("shape": "walker")", R"("shape": "snowball", "size": 0.4)", R"("shape": "sledge")",
               R"("shape": "box", "size": [0.6, 0.3, 0.3], "rotation": [0, 30, 0])");
  CAPTURE(object);
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 30}, "objects": [{"at": [-1.5, -1], )" + object + "}]}");
  editor::Document& document = rig.document();
  for (const vec2 goal : {vec2(1, -1), vec2(0, 1), vec2(-1, 4)}) {
    const vec2 from = xz(rig.centreOf(0));
    for (int i = 1; i <= 100; ++i) {
      if (mentions(object, "walker")) document.apply(scene::Steer{0, (goal - from) * 0.6F});
      if (!mentions(object, "walker")) document.drag(0, glm::mix(from, goal, i / 100.0F));
      document.step();
    }
  }
  document.remove(0);
  CHECK(rig.session.scene().changed());
  engine::Engine saved(device(), document.describe(), render::Quality::Low);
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
  editor::Document& document = rig.document();
  for (const vec2 velocity : {vec2(1.5F, 0), vec2(0), vec2(0, 1.2F), vec2(-1.5F, 1)}) {
    document.apply(scene::Steer{0, velocity});
    for (int i = 0; i < 60; ++i) document.step();
  }
  document.remove(0);
  engine::Engine saved(device(), document.describe(), render::Quality::Low);
  CHECK(mismatch(depthMap(saved), depthMap(document.engine())) < 0.15F);
}

TEST_CASE("a recording replays to the same snow and water", "[ui]") {
  Rig rig(R"({"base": "flat", "water": [{"centre": [5, 0], "size": [5, 5], "level": -0.3}],
      "objects": [{"shape": "box", "size": 0.1, "at": [9, 9]}, {"shape": "walker", "at": [0, 1.5]}],
      "camera": {"position": [2.5, 5, 0], "target": [2.5, 0, 0], "fov": 90}})");
  editor::Document& document = rig.document();
  document.remove(0);
  document.startRecording();
  const vec2 middle = rig.view().centre();
  rig.run(5);
  rig.drag(middle - vec2(150, 0), middle - vec2(60, 30));
  rig.drag(middle + vec2(80, 0), middle + vec2(120, 10));
  rig.run(5);
  document.setParams({{"snow.displacement", 0.1F}});
  rig.send({{Rig::Kind::Press, keyOf('W')}});
  rig.run(50);

  engine::Engine replay(device(), document.stopRecording().reopened(), document.engine().world().quality);
  replay.advanceTo(document.engine().seconds());
  CHECK(largestDifference(depthMap(replay), depthMap(document.engine())) < 1e-3F);
  const Region pond{{3, -2}, {7, 2}};
  const FloatImage waves = replay.exportMap("water-height", {1, 1}, pond);
  CHECK(io::rangeOf(waves, 0, 0).x < -1e-3F);
  CHECK(largestDifference(waves, document.engine().exportMap("water-height", {1, 1}, pond)) < 1e-4F);
  CHECK(glm::distance(replay.camera().position, document.camera().position) < 0.1F);
}

TEST_CASE("a recording replays objects as they were added, moved, removed and brought back", "[ui]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "box", "at": [-1, 0]}, {"shape": "sphere", "at": [1, 1]}]})");
  editor::Document& document = rig.document();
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
        document.put(editor::movedTo(document.scene().find(0)->spec, {0.5F, 0}), 0);
      },
      [&] { document.remove(1); }, [&] { document.undo(); }, [&] { document.remove(2); }};
  for (const auto& edit : edits) {
    rig.run(12);
    edit();
    document.commit();
    states.push_back(specsOf(document.scene()));
  }
  const scene::Description recording = document.stopRecording().reopened();
  editor::Document replay(device(), recording, render::Quality::Low);
  for (std::size_t i = 0; i < states.size(); ++i) {
    replay.engine().advanceTo(0.2 * i);
    CHECK((specsOf(replay.scene()) == states[i]));
  }
  CHECK(largestDifference(depthMap(replay.engine()), depthMap(document.engine())) < 1e-3F);
  // Saved again after it has played, it is the same recording.
  CHECK((replay.describe().objects == recording.objects));
  CHECK((replay.describe().events == recording.events));
}

TEST_CASE("a file's version is its top-level key, wherever that stands", "[ui]") {
  const TempFolder folder;
  const auto check = [&](const std::string& text) { scene::refuseNewer(folder.write("scene.json", text)); };
  CHECK_NOTHROW(check("// \"version\": 9\n{\"params\": {\"version\": 9}, \"version\": 1}"));
  CHECK_THROWS(
      check("\xEF\xBB\xBF{\"model\": \"C:\\" + std::string(9000, 'x') + "\", \"list\": [{}, 1], \"version\": 3, ?"));
}

TEST_CASE("two files that are named in one second get two names", "[ui]") {
  const TempFolder folder;
  CHECK(editor::datedFile(folder.path(), "picture", ".png") != editor::datedFile(folder.path(), "picture", ".png"));
}
