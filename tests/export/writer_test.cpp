#include "export/writer.hpp"

#include "base/error.hpp"
#include "base/noise.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test;
using exporting::writeBundle;

namespace {

std::string contentOf(const TempFolder& folder, const std::string& path) { return io::readFile(folder / path, 1); }

}  // namespace

TEST_CASE("An export updates its own files, and keeps changed and foreign ones", "[export]") {
  const TempFolder folder;
  writeBundle({{{"a/same", "1"}, {"a/updated", "1"}, {"a/changed", "1"}, {"deleted", "1"}, {"dropped", "1"}}},
              folder.path());
  folder.write("a/changed", "mine");
  folder.write("foreign", "theirs");
  std::filesystem::remove(folder / "deleted");
  const exporting::Bundle next{
      {{"a/same", "1"}, {"a/updated", "2"}, {"a/changed", "2"}, {"deleted", "2"}, {"foreign", "2"}}};

  const exporting::Report report = writeBundle(next, folder.path());
  CHECK(report.written == 2);
  CHECK(report.unchanged == 1);
  REQUIRE(report.kept.size() == 2);
  for (const auto& kept : report.kept) CHECK(contentOf(folder, kept.newVersion) == "2");
  CHECK(contentOf(folder, "a/updated") == "2");
  CHECK(contentOf(folder, "a/changed") == "mine");
  CHECK(contentOf(folder, "foreign") == "theirs");
  CHECK(contentOf(folder, "dropped") == "1");

  SECTION("Taking the new version hands the file back to the export") {
    folder.write("a/changed", "2");
    CHECK(writeBundle(next, folder.path()).kept.size() == 1);
    CHECK(!std::filesystem::exists(folder / ".thaw-new/a/changed"));
    CHECK(writeBundle({{{"a/changed", "3"}}}, folder.path()).written == 1);
  }
  SECTION("With a damaged record, nothing is replaced") {
    folder.write(exporting::kRecordFile, GENERATE("{", "[1]", R"({"a/updated": 7})"));
    CHECK(writeBundle({{{"a/updated", "3"}}}, folder.path()).kept.size() == 1);
    CHECK(contentOf(folder, "a/updated") == "2");
  }
}

TEST_CASE("No order of edits and exports loses an edit or the newest version", "[export][property]") {
  const TempFolder folder;
  Random random(GENERATE(1, 2, 3));
  const std::vector<std::string> paths{"x", "d/y", ".thaw-new/x", ".thaw-new-2/x"};
  std::map<std::string, std::string> edits;
  for (int move = 0; move < 40; ++move) {
    const std::string& path = paths[static_cast<std::size_t>(random.between(0, 4))];
    const float choice = random.between(0, 1);
    if (choice < 0.3F) folder.write(path, edits[path] = "edit " + std::to_string(move));
    if (choice > 0.8F && edits.erase(path) > 0) std::filesystem::remove(folder / path);

    const std::string version = std::to_string(move / 2);
    std::map<std::string, std::string> newest{{"x", "x"}, {"d/y", "d/y"}};
    for (const auto& kept : writeBundle({{{"x", version}, {"d/y", version}}}, folder.path()).kept)
      newest[kept.path] = kept.newVersion;
    for (const auto& entry : newest) REQUIRE(contentOf(folder, entry.second) == version);
    for (const auto& edit : edits) REQUIRE(contentOf(folder, edit.first) == edit.second);
  }
}

TEST_CASE("An export stays inside its folder, and says why it cannot write", "[export]") {
  const TempFolder folder;
  const io::Path file = folder.write("file", "mine");
  CHECK(mentions(messageOf<BadInput>([&] { writeBundle({}, file); }), "this is a file"));
  CHECK(mentions(messageOf<std::runtime_error>([&] { writeBundle({{{"a/../../b", ""}}}, folder / "in"); }), "inside"));

  // A file stands where a folder has to go. What was written before that is remembered.
  const auto blocked = [&] { writeBundle({{{"a", "1"}, {"file/b", "1"}}}, folder.path()); };
  CHECK(mentions(messageOf<std::runtime_error>(blocked), "cannot write"));
  CHECK(contentOf(folder, "file") == "mine");
  CHECK(writeBundle({{{"a", "2"}}}, folder.path()).written == 1);
}

#ifndef _WIN32
TEST_CASE("An export does not write through a link", "[export]") {
  const TempFolder folder;
  writeBundle({{{"a", "1"}}}, folder / "in");
  std::filesystem::rename(folder / "in/a", folder / "shared");
  std::filesystem::create_symlink(folder / "shared", folder / "in/a");
  std::filesystem::create_symlink(folder / "nowhere", folder / "in/b");
  CHECK(writeBundle({{{"a", "2"}, {"b", "2"}}}, folder / "in").kept.size() == 2);
  CHECK(contentOf(folder, "shared") == "1");
  CHECK(!std::filesystem::exists(folder / "nowhere"));
}
#endif
