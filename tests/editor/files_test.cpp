// Nothing of the user's is deleted or overwritten unasked, and a missing asset costs only that asset.
#include <fmt/format.h>

#include "base/error.hpp"
#include "editor/document/objects.hpp"
#include "editor/rig.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr std::string_view kEditedElsewhere = R"({"base": "flat", "objects": [{"shape": "cone"}]})";

std::vector<std::string> textsOfFiles(const io::Path& folder, std::string_view extension) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) texts.push_back(io::readFile(entry.path(), 1));
  }
  return texts;
}

}  // namespace

TEST_CASE("a second Thaw neither offers nor discards the first one's unsaved work", "[ui]") {
  Rig rig;
  rig.document().apply(scene::Stamp{});
  rig.session.files.flush();
  const io::Path kept = rig.session.scene().unsavedFile->file();
  editor::Session second(device(), rig.folders);
  CHECK_FALSE(second.files.offered);
  second.files.discard(kept);
  second.files.restore(kept);
  CHECK_FALSE(second.files.busy());
  CHECK(std::filesystem::exists(kept));

  rig.open("start.json");
  CHECK(editor::unsavedWork(rig.folders) == std::vector{kept});
  second.files.discard(kept);
  CHECK(std::filesystem::is_empty(rig.folders.unsaved));
}

TEST_CASE("only the user deletes unsaved work, however much there is", "[ui]") {
  Rig rig;
  for (int i = 0; i < 22; ++i) rig.folder.write(fmt::format("unsaved/{}.json", i), "{}");
  const editor::Session next(device(), rig.folders);
  CHECK(editor::unsavedWork(rig.folders).size() == 22);
}

TEST_CASE("a file that was edited elsewhere is read again if nothing changed here", "[ui]") {
  Rig rig;
  rig.save();
  rig.folder.write("start.json", kEditedElsewhere);
  if (GENERATE(true, false)) {
    rig.ctrl('S');
  } else {
    rig.session.update(1);
  }
  rig.finishJobs();
  CHECK(rig.document().scene().objects().size() == 1);
  CHECK(textsOfFiles(rig.folder.path(), ".json") == std::vector{std::string(kEditedElsewhere)});

  rig.folder.write("start.json", "{ half typed");
  CHECK(rig.save() == "{ half typed");
  CHECK(mentions(rig.messages(), "line 1"));
  CHECK(rig.document().scene().objects().size() == 1);
}

TEST_CASE("a file that was edited both here and elsewhere keeps both versions", "[ui]") {
  Rig rig;
  rig.document().apply(scene::Stamp{});
  rig.folder.write("start.json", kEditedElsewhere);
  rig.session.update(1);
  rig.finishJobs();
  CHECK(rig.session.scene().changed());
  CHECK(rig.save() == kEditedElsewhere);
  const io::Path mine = rig.session.scene().file;
  CHECK(mentions(rig.messages(), io::textFromPath(mine.filename())));
  CHECK(mentions(io::readFile(mine, 1), "stamp"));
  CHECK_FALSE(rig.session.scene().changed());
}

TEST_CASE("a save keeps the file's comments, and a copy of another file's", "[ui]") {
  Rig rig(R"({"base": "flat" /* by hand */})");
  rig.document().apply(scene::Stamp{});
  rig.save();
  CHECK(mentions(rig.save(), "/* by hand */"));
  CHECK(textsOfFiles(rig.folder.path(), ".bak").empty());
  rig.folder.write("other.json", "{} // precious");
  rig.save("other.json");
  rig.save("other.json");
  CHECK(textsOfFiles(rig.folder.path(), ".bak") == std::vector<std::string>{"{} // precious"});
}

TEST_CASE("a scene opens without its missing assets, keeps naming them, and takes them back when found", "[ui]") {
  Rig rig;
  rig.folder.write(
      "base.json",
      R"({"base": "flat", "params": {"snow.dirt_map": "soil.png"}, "objects": [{"model": "rock.obj", "at": [5, 5]}]})");
  const io::Path file = rig.folder.write("scene.json", R"({"base": "base.json", "params": {"snow.map": "snow.png"},
      "objects": [{"model": "rock.obj", "at": [7, 7], "params": {"toon.base_map": "snow.png"}}, {"model": "fox.glb", "animation": "Run", "at": [9, 9]}],
      "events": [{"type": "stamp", "at": [-1, 0], "brush": "star.png"}, {"type": "stamp", "at": [1, 0]}]})");
  rig.open("scene.json");
  editor::Document& document = rig.document();
  CHECK(document.missing().size() == 5);
  CHECK(mentions(rig.messages(), "star.png is missing"));
  CHECK(depthAt(document.engine(), {1, 0}) > 0.05F);
  CHECK(depthAt(document.engine(), {-1, 0}) < kHairline);
  rig.look();

  const scene::Description before = scene::loadScene(io::textFromPath(file), engine::parameters());
  for (const std::uint32_t id : {0, 1, 2}) document.put(editor::movedTo(document.scene().find(id)->spec, {4, 4}), id);
  rig.save("scene.json");
  const scene::Description after = scene::loadScene(io::textFromPath(file), engine::parameters());
  CHECK(scene::assetsOf(after, engine::parameters()) == scene::assetsOf(before, engine::parameters()));
  for (const std::size_t id : {0, 1, 2}) CHECK((after.objects[id] == editor::movedTo(before.objects[id], {4, 4})));
  CHECK(mentions(messageOf<BadInput>([&] { engine::Engine(device(), after); }), "line "));

  Image star{{8, 8}, 4, std::vector<std::uint8_t>(256, 0)};
  for (int row = 2; row < 6; ++row) std::fill_n(star.values.begin() + (row * 8 + 2) * 4, 16, 255);
  for (const char* name : {"found/star.png", "found/soil.png", "found/snow.png"}) io::writePng(rig.folder / name, star);
  const io::Path rock =
      rig.folder.write("found/renamed.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  rig.session.files.relink({io::textFromPath(rig.folder / "rock.obj"), scene::Asset::Kind::Model}, rock, [] {});
  rig.finishJobs();
  REQUIRE(document.missing().size() == 1);
  CHECK(document.missing().begin()->path.ends_with("fox.glb"));
  CHECK(depthAt(document.engine(), {-1, 0}) > 0.05F);
  CHECK(rig.session.scene().changed());
  CHECK(mentions(rig.save("scene.json"), R"("found/soil.png")"));
}
