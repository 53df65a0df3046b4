// What can be checked of the Godot export with no Godot. scripts/test-godot checks the rest.
#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "export/godot/demo/demo.hpp"
#include "export/godot/parameters.hpp"
#include "export/godot/project.hpp"
#include "export/writer.hpp"
#include "io/image.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;

namespace {

exporting::Bundle godotExportWith(const params::Overrides& overrides) {
  scene::Description flat = scene::loadScene("flat", engine::parameters());
  flat.params = overrides;
  params::Values values(engine::parameters());
  values.apply(overrides);
  return exporting::godotProject(flat, values);
}

const exporting::Bundle& plainGodotExport() {
  static const exporting::Bundle kBundle = godotExportWith({});
  return kBundle;
}

bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace

TEST_CASE("The Godot project has every file that it names, and its add-on names none outside itself", "[export]") {
  const auto& files = plainGodotExport().files;
  int named = 0;
  for (const auto& [path, text] : files) {
    constexpr std::string_view kStart = "\"res://";
    for (std::size_t at = text.find(kStart); at != std::string::npos; at = text.find(kStart, at + 1), ++named) {
      const std::size_t from = at + kStart.size();
      const std::string target = text.substr(from, text.find('"', from) - from);
      INFO(path << " names " << target);
      CHECK(files.contains(target));
      if (path.starts_with("addons/")) CHECK(target.starts_with("addons/thaw/"));
    }
  }
  CHECK(named > 50);
}

TEST_CASE("A Godot include is Thaw's own file, but for the paths that it includes", "[export]") {
  const std::regex godotPath(R"(res://addons/thaw/shaders/(\S+)\.gdshaderinc)");
  int includes = 0;
  for (const auto& [path, text] : plainGodotExport().files) {
    if (!path.starts_with("addons/thaw/shaders/") || mentions(path, "/params/")) continue;
    const auto* own =
        embedded::find(embedded::shaders(), std::regex_replace("res://" + path, godotPath, "shaders/$1.glsl"));
    REQUIRE(own != nullptr);
    CHECK(std::regex_replace(text, godotPath, "$1.glsl") == own->bytes);
    ++includes;
  }
  CHECK(includes > 10);
}

#ifndef _WIN32  // The text is the same on every system.
TEST_CASE("Every Godot kernel compiles for Vulkan", "[export][glslang]") {
  const test::TempFolder folder;
  const std::regex section(R"(#\[(compute|vertex|fragment)\])");
  int stages = 0;
  for (const auto& [path, text] : plainGodotExport().files) {
    if (!path.ends_with(".glsl")) continue;
    // The last version has the last value of each option.
    const std::size_t quote = text.rfind(" = \"", text.find("\n#[")) + 4;
    const std::string defines =
        std::regex_replace(text.substr(quote, text.find('"', quote) - quote), std::regex(R"(\\n)"), "\n");
    std::map<std::string, std::string> sources;
    std::string stage;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      if (std::smatch match; std::regex_match(line, match, section)) {
        stage = match.str(1).substr(0, 4);
      } else if (!stage.empty()) {
        sources[stage] += line == "#VERSION_DEFINES" ? defines : line + '\n';
      }
    }
    for (const auto& [extension, source] : sources) folder.write(fmt::format("{}.{}", stages++, extension), source);
  }
  REQUIRE(stages > 6);
  const std::string command = fmt::format("cd '{}' && for f in *; do glslangValidator --quiet -V $f || exit 1; done",
                                          io::textFromPath(folder.path()));
  CHECK(std::system(command.c_str()) == 0);
}
#endif

TEST_CASE("Each parameter is in Godot's inspector with its range and help, or is listed as left out", "[export]") {
  const exporting::Bundle& bundle = plainGodotExport();
  std::string leftOut;
  for (const std::string& sentence : bundle.leftOut) leftOut += sentence + '\n';
  for (const params::Spec& spec : engine::parameters().specs()) {
    INFO(spec.key);
    const auto file = bundle.files.find(exporting::godot::classPathOf(spec.group()));
    const std::string script = file == bundle.files.end() ? "" : file->second;
    const std::size_t at = script.find(fmt::format("\nvar {}:", exporting::godot::propertyOf(spec)));
    const bool listed =
        mentions(leftOut, fmt::format("{},", spec.key)) || mentions(leftOut, fmt::format("{}.", spec.key));
    if (exporting::godot::isBakedIntoLight(spec)) continue;
    CHECK(listed == (at == std::string::npos));
    if (listed) continue;
    const std::size_t before = script.rfind("\n##", script.rfind("\n@export", at) - 1);
    const std::string above = script.substr(before, at - before);
    CHECK(mentions(above, spec.help.substr(spec.help.rfind(' ') + 1)));
    if (spec.type == params::Type::Float) CHECK(mentions(above, fmt::format("({}, {}, ", spec.min, spec.max)));
  }
  for (const embedded::File& file : embedded::assets()) {
    if (!file.path.starts_with("assets/godot/carried/")) continue;
    std::istringstream keys{std::string(file.bytes)};
    for (std::string key; keys >> key;) CHECK_NOTHROW(engine::parameters().spec(key));
  }
}

TEST_CASE("Tuned numbers reach Godot's resources exactly", "[export]") {
  Random random(19);
  params::Overrides tuned;
  for (const params::Spec* spec : exporting::godot::carriedOf(engine::parameters(), "snow")) {
    if (spec->type == params::Type::Float) tuned[std::string(spec->key)] = random.between(spec->min, spec->max);
  }
  const std::string resource = godotExportWith(tuned).files.at("addons/thaw/tuned/snow.tres");
  REQUIRE(tuned.size() > 20);
  for (const auto& [key, value] : tuned) {
    const std::string start = fmt::format("\n{} = ", key.substr(key.find('.') + 1));
    CHECK(std::stof(resource.substr(resource.find(start) + start.size())) == std::get<float>(value));
  }
}

TEST_CASE("No name or path of the user's reaches the Godot project", "[export]") {
  const test::TempFolder folder;
  const Image picture{{2, 1}, 4, {255, 0, 0, 255, 0, 255, 0, 128}};
  const io::Path present = folder.write("canary'); OS.crash({}) #[x] $(id) %s.png", io::encodePng(picture));
  const std::string missing = "../canary\")\n[sub_resource type=\"GDScript\"]\nscript/source = \"{0}.png";
  params::Overrides overrides;
  for (const params::Spec& spec : engine::parameters().specs()) {
    if (spec.type == params::Type::Image) overrides[std::string(spec.key)] = missing;
  }
  overrides["snow.map"] = io::textFromPath(present);
  const exporting::Bundle bundle = godotExportWith(overrides);
  for (const auto& [path, bytes] : bundle.files) CHECK_FALSE(mentions(path + bytes, "canary"));
  CHECK(io::decodeImage(bundle.files.at("addons/thaw/tuned/snow_map.png")).values == picture.values);
  CHECK_FALSE(mentions(bundle.files.at("addons/thaw/tuned/snow.tres"), "dirt_map = "));
  CHECK(std::ranges::any_of(bundle.leftOut,
                            [](const std::string& line) { return mentions(line, "snow.dirt_map could"); }));
}

TEST_CASE("Import settings that Godot has rewritten are left alone, and not reported", "[export]") {
  const test::TempFolder folder;
  const std::string settings = "addons/thaw/textures/noise.png.import";
  exporting::writeBundle(plainGodotExport(), folder.path());
  CHECK(mentions(io::readFile(folder / settings, 1), "fix_alpha_border=false"));
  folder.write(settings, "rewritten");
  CHECK(exporting::writeBundle(plainGodotExport(), folder.path()).kept.empty());
  CHECK(io::readFile(folder / settings, 1) == "rewritten");
}
