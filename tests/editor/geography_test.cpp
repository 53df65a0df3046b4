// Changing the terrain and the water in the window.
#include <fmt/format.h>

#include "base/error.hpp"
#include "editor/rig.hpp"
#include "editor/session/image_kind.hpp"
#include "editor/tools/camera_rig.hpp"
#include "io/image.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;

namespace {

constexpr int kSide = 65;

/// A bowl in the middle of a map, as shares of the full height. Its brim is at 0.75.
FloatImage bowl() {
  FloatImage image{ivec2(kSide), 1, {}};
  for (int i = 0; i < kSide * kSide; ++i) {
    const vec2 place = vec2(i % kSide, i / kSide) / (kSide - 1.0F) * 2.0F - 1.0F;
    image.values.push_back(0.5F + 0.25F * std::min(glm::dot(place, place), 1.0F));
  }
  return image;
}

/// The bowl, 32 m wide, with its bed at 4 m and its brim at 6 m.
void useBowl(Rig& rig) {
  io::writePng16(rig.folder / "bowl.png", bowl(), {0, 1});
  rig.session.useTerrain(scene::Heightmap{io::textFromPath(rig.folder / "bowl.png"), vec2(32), vec2(0, 8)});
  rig.finishJobs();
}

vec2 pixelOf(Rig& rig, vec3 point) {
  return editor::project(rig.document().camera(), rig.view(), point).value_or(vec2(0));
}

void dragWater(Rig& rig, vec2 from, vec2 to) {
  rig.session.tools.tool = editor::Tool::Water;
  rig.drag(from, to);
  rig.finishJobs();
}

void undo(Rig& rig, char key = 'Z') {
  rig.ctrl(key);
  rig.finishJobs();
}

}  // namespace

TEST_CASE("a drag in a hollow fills it, up to its brim, as one step that is saved", "[ui][lake]") {
  Rig rig;
  useBowl(rig);
  rig.session.jumpTo({{0, 20, 16}, {0, 4, 0}});
  const vec2 middle = rig.view().centre();
  dragWater(rig, middle, middle - vec2(0, 60));
  const std::vector<scene::WaterBody> filled = rig.document().geography().water;
  REQUIRE(filled.size() == 1);
  CHECK(filled[0].fill);
  const float shore = 16 * std::sqrt((filled[0].level - 4) / 2);
  CHECK(shore > 8);
  CHECK(rig.document().scene().bodyAt({shore - 0.2F, 0}) != nullptr);
  CHECK(rig.document().scene().bodyAt({shore + 0.2F, 0}) == nullptr);

  dragWater(rig, middle, {middle.x, 0});
  CHECK(rig.document().geography().water.at(0).level == Approx(6).margin(0.05));
  undo(rig);
  CHECK(rig.document().geography().water == filled);
  undo(rig);
  CHECK(rig.document().scene().water().empty());
  undo(rig, 'Y');

  rig.save();
  rig.open("start.json");
  CHECK(rig.document().geography().water == filled);
  CHECK(rig.document().scene().bodyAt({0, shore - 0.2F}) != nullptr);
}

TEST_CASE("a pond is dug, resized, moved and deleted, in the twin too", "[ui][lake]") {
  Rig rig(R"({"base": "flat", "camera": {"position": [0, 12, 6], "target": [0, 0, 0], "fov": 60}})");
  rig.document().setTwin({});
  rig.session.viewer.comparison.mode = editor::Comparison::Mode::Overlay;  // A wipe has a handle in the way.
  const auto pond = [&] { return rig.document().geography().water.at(0); };
  dragWater(rig, pixelOf(rig, vec3(0)), pixelOf(rig, {2, 0, 1.5F}));
  CHECK(glm::distance(pond().size, vec2(4, 3)) < 0.15F);
  const float level = pond().level;
  dragWater(rig, pixelOf(rig, {2, level, 0}), pixelOf(rig, {3, level, 1}));
  CHECK(glm::distance(pond().size, vec2(6, 3)) < 0.15F);
  dragWater(rig, pixelOf(rig, {1, level, 0}), pixelOf(rig, {1, level, -3}));
  CHECK(glm::distance(pond().centre, vec2(0, -3)) < 0.05F);
  CHECK(pond().level == level);
  CHECK(rig.document().twin()->scene().bodyAt({0, -3}) != nullptr);

  rig.tap(Key::Delete);
  rig.finishJobs();
  CHECK(rig.document().twin()->scene().terrain().height({0, -3}) == 0);
  undo(rig);
  CHECK(rig.document().scene().terrain().height({0, -3}) < level - 0.5F);
}

TEST_CASE("another terrain carries the camera and the objects, and keeps the marks and their undoing", "[ui][lake]") {
  Rig rig(
      R"({"base": "flat", "params": {"snow.decay_seconds": 0}, "camera": {"position": [0, 2, 0], "target": [0, 0, 0], "fov": 90},
      "objects": [{"shape": "walker", "at": [5, 5]}, {"shape": "crate", "at": [-5, 5]},
                  {"shape": "box", "size": [4, 1, 1], "position": [4, 0.5, -6]}, {"shape": "box", "size": [4, 1, 1], "position": [8, 0.5, -6]}]})");
  rig.drag({100, 100}, {250, 300});
  const FloatImage marks = depthMap(rig.document().engine());
  const auto allStand = [&] {
    rig.run(2);
    const scene::Terrain& terrain = rig.document().scene().terrain();
    CHECK(rig.document().camera().position.y == Approx(terrain.height(vec2(0)) + 2).margin(0.01));
    for (const scene::Object& object : rig.document().scene().objects()) {
      CAPTURE(object.id);
      CHECK(object.bounds().min.y == Approx(terrain.height(xz(object.bounds().centre()))).margin(0.45));
    }
    CHECK(rig.centreOf(2).y == rig.centreOf(3).y);
  };
  useBowl(rig);
  allStand();
  CHECK(largestDifference(depthMap(rig.document().engine()), marks) < kHairline);
  CHECK(mentions(rig.save(), R"("terrain": {"heightmap": "bowl.png", "size": [32, 32], "height": [0, 8]})"));

  undo(rig);
  allStand();
  CHECK_FALSE(mentions(rig.save(), "terrain"));
  undo(rig);
  CHECK(largestDifference(depthMap(rig.document().engine()), marks) > 0.05F);
}

TEST_CASE("a lake follows its hollow when the heightmap is stretched, and outlives the heightmap's loss",
          "[ui][lake]") {
  Rig rig;
  useBowl(rig);
  rig.document().setGeography({rig.document().geography().terrain, {{.centre = {2, 0}, .level = 4.5F, .fill = true}}});
  const std::string path = io::textFromPath(rig.folder / "bowl.png");
  rig.session.useTerrain(scene::Heightmap{path, vec2(64), vec2(0, 16)});
  rig.finishJobs();
  const editor::Geography geography = rig.document().geography();
  CHECK(geography.water.at(0).level == 9);
  CHECK(rig.document().scene().bodyAt({15.5F, 0}) != nullptr);
  CHECK(rig.document().scene().bodyAt({16.5F, 0}) == nullptr);

  io::writePng16(rig.folder / "bowl.png", bowl(), {0.1F, 1.1F});
  std::filesystem::last_write_time(rig.folder / "bowl.png", io::FileTime::clock::now() + std::chrono::hours(1));
  rig.drop(rig.folder / "bowl.png");
  CHECK(rig.document().scene().terrain().bareHeight(vec2(0)) == Approx(6.4).margin(0.01));

  rig.save();
  std::filesystem::rename(rig.folder / "bowl.png", rig.folder / "moved.png");
  rig.open("start.json");
  CHECK(rig.document().geography() == geography);
  rig.session.files.relink({path, scene::Asset::Kind::Heightmap}, rig.folder / "moved.png", [] {});
  rig.finishJobs();
  CHECK(rig.document().scene().bodyAt({15.5F, 0}) != nullptr);
}

TEST_CASE("a bad heightmap, or a change during a recording, gives a message and changes nothing", "[ui][lake]") {
  Rig rig;
  rig.drop(rig.folder.write("short.r16", std::string(1001, 'x')));
  CHECK(mentions(rig.messages(), "short.r16"));
  rig.document().startRecording();
  useBowl(rig);
  dragWater(rig, {100, 100}, {150, 150});
  CHECK(mentions(rig.messages(), "Stop the recording"));
  CHECK(rig.document().recording().has_value());
  CHECK(rig.document().revision() == 0);
}

TEST_CASE("saved water keeps the file's comments, and the copies of a scatter", "[ui][lake]") {
  Rig rig(R"({"base": "flat", "water": [{"centre": [-3, 0], "size": [4, 4], "level": -0.2},
      /* The duck's. */ {"level": -0.20, "size": [4, 4], "centre": [3, 0]}],
      "objects": [{"shape": "box", "scatter": {"count": 30, "size": [10, 6]}}]})");
  const std::vector<scene::ObjectSpec> strewn = rig.document().describe().objects;
  REQUIRE(strewn.size() < 25);
  editor::Geography geography = rig.document().geography();
  geography.water.erase(geography.water.begin());
  rig.document().setGeography(geography);
  CHECK(mentions(rig.save(), R"(/* The duck's. */ {"level": -0.20, "size")"));
  rig.open("start.json");
  CHECK(rig.document().geography() == geography);
  CHECK(rig.document().describe().objects == strewn);
}

TEST_CASE("a dropped image becomes the terrain only if it is clearly a heightmap", "[ui][lake]") {
  using editor::ImageKind;
  Rig rig;
  const auto kindOf = [&](const char* name, int side, bool deep, std::uint8_t red = 90) {
    Image shallow{ivec2(side), 4, std::vector<std::uint8_t>(4 * side * side, 90)};
    shallow.values[0] = red;
    FloatImage fine{ivec2(side), 1, {}};
    for (int i = 0; i < side * side; ++i) fine.values.push_back(0.00037F * static_cast<float>(i));
    deep ? io::writePng16(rig.folder / name, fine, {0, 1}) : io::writePng(rig.folder / name, shallow);
    return editor::kindOf(rig.folder / name);
  };
  CHECK(kindOf("island.png", 33, true) == ImageKind::Heightmap);
  CHECK(kindOf("Terrain_01.png", 32, false) == ImageKind::Heightmap);
  CHECK(kindOf("rock_height.png", 32, true) == ImageKind::LikelyHeightmap);
  CHECK(kindOf("rock_displacement.png", 32, true) == ImageKind::Picture);
  CHECK(kindOf("paw.png", 32, false) == ImageKind::Picture);
  CHECK(kindOf("terrain_photo.png", 33, false, 250) == ImageKind::Picture);

  rig.drop(rig.folder / "rock_height.png");
  CHECK(rig.document().revision() == 0);
  rig.tap(Key::Enter);
  rig.finishJobs();
  CHECK(mentions(rig.save(), R"("heightmap": "rock_height.png")"));
  rig.drop(rig.folder / "island.png");
  CHECK(mentions(rig.save(), R"("heightmap": "island.png")"));
}
