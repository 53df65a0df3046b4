// The reference image as part of the scene, and the shape of the view.
#include "editor/rig.hpp"

using namespace thaw;

namespace {

/// Three times as wide as it is high, and red but for its green ends.
io::Path writeWideReference(const test::TempFolder& folder) {
  Image image{{30, 10}};
  for (int i = 0; i < 300; ++i) {
    const bool atEnd = i % 30 < 3 || i % 30 >= 27;
    image.values.insert(image.values.end(), {std::uint8_t(atEnd ? 0 : 255), std::uint8_t(atEnd ? 255 : 0), 0, 255});
  }
  io::writePng(folder / "wide.png", image);
  return folder / "wide.png";
}

float aspectOf(const editor::Pane& pane) { return pane.size.x / pane.size.y; }

}  // namespace

TEST_CASE("a reference and its alignment are undone, saved and reopened, and may be missing", "[ui][match]") {
  test::Rig rig;
  const io::Path image = writeWideReference(rig.folder);
  const editor::Comparison& comparison = rig.session.viewer.comparison;
  rig.session.useAsReference(image);
  rig.finishJobs();
  rig.session.viewer.comparison.liningUp = true;
  rig.look();
  rig.drag({40, 60}, {80, 160});
  const std::optional<scene::Reference> linedUp = rig.document().reference();
  REQUIRE(linedUp == scene::Reference{io::textFromPath(image), {0.1F, 0.25F}});

  rig.ctrl('Z');
  CHECK(rig.document().reference() == scene::Reference{io::textFromPath(image)});
  rig.ctrl('Z');
  rig.finishJobs();
  CHECK_FALSE(comparison.reference);
  for (int i = 0; i < 2; ++i) rig.document().redo();

  CHECK(test::mentions(rig.save("in/saved.json"), R"("../wide.png")"));
  rig.open("start.json");
  CHECK_FALSE(comparison.reference);
  rig.open("in/saved.json");
  rig.finishJobs();
  CHECK(rig.document().reference() == linedUp);
  CHECK(comparison.reference.size() == ivec2(30, 10));

  // A scene that is based on that one can do without its reference.
  rig.folder.write("child.json", R"({"base": "in/saved.json"})");
  rig.open("child.json");
  CHECK(rig.document().reference() == linedUp);
  rig.document().setReference({});
  CHECK_FALSE(test::reopened(rig.document().describe()).reference);
  rig.finishJobs();

  std::filesystem::rename(image, rig.folder / "moved.png");
  rig.open("in/saved.json");
  CHECK(test::mentions(rig.messages(), "wide.png is missing"));
  CHECK(rig.document().describe().reference == linedUp);
  rig.session.files.relink(*rig.document().missing().begin(), rig.folder / "moved.png", [] {});
  for (int i = 0; i < 2; ++i) rig.finishJobs();
  CHECK(comparison.reference);
}

TEST_CASE("Beside shows the whole reference and the whole view, and filming shows its frame", "[ui][match]") {
  test::Rig rig;
  const editor::Pane whole = rig.view();
  rig.session.useAsReference(writeWideReference(rig.folder));
  rig.finishJobs();
  rig.session.viewer.comparison.mode = editor::Comparison::Mode::SideBySide;
  const Image beside = rig.look();
  const ivec2 half = whole.size / 2.0F;
  for (const int x : {4, half.x - 5}) CHECK(beside.at(x, half.y, 1) > 240);
  CHECK(beside.at(half.x / 2, half.y, 0) > 240);
  CHECK(aspectOf(rig.view()) == Approx(3).epsilon(0.02));

  rig.document().setReference({});
  rig.document().setTwin({});
  rig.look();
  CHECK(aspectOf(rig.view()) == Approx(aspectOf(whole)).epsilon(0.02));
  rig.document().dropTwin();

  for (const ivec2 size : {ivec2(16, 48), ivec2(64, 16)}) {
    rig.session.exports.startFilm(rig.folder / "film/%d.png", size, 10, 9);
    rig.look();
    CHECK(aspectOf(rig.view()) == Approx(1.0 * size.x / size.y).epsilon(0.02));
    CHECK(glm::distance(rig.view().centre(), whole.centre()) < 1);
    rig.session.exports.stopFilm();
    rig.finishJobs();
  }
  rig.look();
  CHECK(rig.view() == whole);
}

TEST_CASE("a dropped panorama becomes the sky at a press of Enter, and is undone", "[ui][match]") {
  test::Rig rig;
  const auto panorama = [&] { return std::get<std::string>(rig.document().values().get("sky.panorama")); };
  FloatImage sky{{40, 20}, 3};
  for (int i = 0; i < 800; ++i) sky.values.insert(sky.values.end(), {0.5F, 1, 2});
  io::writeExr(rig.folder / "sky.exr", sky);
  rig.drop(rig.folder / "sky.exr");
  rig.moveTo({5, 5});
  rig.tap(editor::Key::Enter);
  rig.finishJobs();
  CHECK(panorama() == io::textFromPath(rig.folder / "sky.exr"));
  rig.document().undo();
  CHECK(panorama().empty());
}
