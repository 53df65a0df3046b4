#include <algorithm>
#include <set>

#include "export/unity_export.hpp"
#include "io/image.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

std::string guidOf(const UnityExport& package, const std::string& path) {
  const std::string& meta = package.bundle.files.at(path + ".meta");
  constexpr std::string_view kStart = "fileFormatVersion: 2\nguid: ";
  REQUIRE(meta.starts_with(kStart));
  return meta.substr(kStart.size(), meta.find('\n', kStart.size()) - kStart.size());
}

bool saysLeftOut(const UnityExport& package, const std::string& part) {
  return std::ranges::any_of(package.bundle.leftOut, [&](const std::string& line) { return mentions(line, part); });
}

}  // namespace

TEST_CASE("The Unity package has a manifest, and a stable .meta for every file and folder", "[export][unity]") {
  const UnityExport package({"toon.ramp=warm"});
  const nlohmann::json manifest = package.json("package.json");
  CHECK(manifest["name"] == "org.thaw.effects");
  const std::string version = manifest["version"];
  CHECK(std::ranges::count(version, '.') == 2);
  CHECK(version.find_first_not_of("0123456789.") == std::string::npos);

  std::set<std::string> assets;
  for (const auto& file : package.bundle.files) {
    if (file.first.ends_with(".meta")) continue;
    for (io::Path path = file.first; !path.empty(); path = path.parent_path()) assets.insert(io::textFromPath(path));
  }
  std::set<std::string> guids;
  for (const std::string& asset : assets) {
    const std::string guid = guidOf(package, asset);
    CHECK((guid.size() == 32 && guid.find_first_not_of("0123456789abcdef") == std::string::npos));
    CHECK(mentions(package.bundle.files.at(asset + ".meta"), "folderAsset") != package.bundle.files.contains(asset));
    CHECK(mentions(package.bundle.files.at(asset + ".meta"), "TextureImporter") == asset.ends_with(".png"));
    guids.insert(guid);
  }
  CHECK(guids.size() == assets.size());
  const auto isMeta = [](const auto& file) { return file.first.ends_with(".meta"); };
  CHECK(std::ranges::count_if(package.bundle.files, isMeta) == std::ssize(assets));
  // Users' graphs refer to a file by its GUID, so no release may change one.
  CHECK(guidOf(package, "Nodes/toon.hlsl") == "d089d717fcde1d210faaabe4e587d3da");
}

TEST_CASE("The Unity package has every value, and the user's images under their keys", "[export][unity]") {
  const TempFolder folder;
  const Image image{{2, 1}, 4, {10, 20, 30, 40, 200, 150, 100, 255}};
  const std::string path = io::textFromPath(folder.write("odd {0} #include.png", io::encodePng(image)));
  scene::Description scene;
  scene.objects.resize(3);
  scene.objects[1].name = "a \"name\"\n*/ {}";
  scene.objects[1].params = scene.objects[2].params = {{"toon.base_map", path}, {"toon.rim", 0.5F}};
  const UnityExport package({"snow.map=" + path, "snow.normal_map=" + path, "snow.dirt_map=" + path + ".missing",
                             "snow.berm=0.125", "toon.ramp=ink"},
                            scene);
  const auto& files = package.bundle.files;

  const nlohmann::json thaw = package.json("Values/Thaw.json");
  CHECK(thaw["params"].size() == engine::parameters().specs().size());
  CHECK(thaw["params"]["snow.berm"] == 0.125);
  CHECK(io::decodeImage(files.at(thaw["params"]["snow.map"])).values == image.values);
  CHECK(mentions(files.at("Textures/snow.map.png.meta"), "sRGBTexture: 1"));
  CHECK(mentions(files.at("Textures/snow.normal_map.png.meta"), "sRGBTexture: 0"));
  CHECK(mentions(files.at("Textures/toon.ramp.png.meta"), "wrapU: 1"));

  REQUIRE(thaw["objects"].size() == 2);
  CHECK(thaw["objects"][0]["name"] == scene.objects[1].name);
  CHECK(thaw["objects"][0]["params"] == thaw["objects"][1]["params"]);
  CHECK(io::decodeImage(files.at(thaw["objects"][0]["params"]["toon.base_map"])).values == image.values);
  for (const auto& file : files) CHECK(!mentions(file.first + file.second, "odd {0}"));

  // A missing image costs only that image.
  CHECK(saysLeftOut(package, "snow.dirt_map could not be read"));
  CHECK(thaw["params"]["snow.dirt_map"].is_null());
  CHECK(mentions(files.at("Shaders/params/snow_block.hlsl"), "false,  // dirtMapGiven"));
  CHECK(saysLeftOut(package, "snow.pool_mib"));
  CHECK(!saysLeftOut(package, "snow.berm"));
}

TEST_CASE("The package's noise is Thaw's, once Unity has put its last row at V = 0", "[export][unity]") {
  Image noise = io::decodeImage(UnityExport().bundle.files.at("Textures/noise.png"));
  noise.flipRows();
  CHECK((noise.values == device().noise().readBytes()));
}
