#include "editor/session/settings.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/language.hpp"
#include "params/json.hpp"

namespace thaw::editor {
namespace {

using params::Json;

constexpr std::size_t kMostRecent = 10;

io::Path fileOf(const Folders& folders) { return folders.settings / "settings.json"; }

vec3 vectorOf(const Json& json) { return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>()}; }

Settings parse(const Json& json) {
  Settings settings;
  settings.uiScale = std::clamp(json.value("ui_scale", settings.uiScale), 0.5F, 3.0F);
  settings.language = json.value("language", settings.language);
  if (settings.language != "en" && settings.language != "zh") settings.language = "auto";
  const auto size = json.value("window_size", std::array{0, 0});
  settings.windowSize = glm::clamp(ivec2(size[0], size[1]), 0, 8192);
  settings.panelWidth = json.value("panel_width", settings.panelWidth);
  settings.tab = json.value("tab", settings.tab);
  settings.toggledGroups = json.value("toggled_groups", settings.toggledGroups);
  settings.recent = json.value("recent", settings.recent);
  for (const Json& mark : json.value("bookmarks", Json::array())) {
    const scene::Camera camera{vectorOf(mark.at("position")), vectorOf(mark.at("target")),
                               std::clamp(mark.at("fov").get<float>(), 1.0F, 170.0F)};
    if (camera.position != camera.target) settings.bookmarks[mark.at("scene").get<std::string>()].push_back(camera);
  }
  return settings;
}

}  // namespace

void Settings::addRecent(const io::Path& file) {
  const std::string text = io::textFromPath(file);
  std::erase(recent, text);
  recent.insert(recent.begin(), text);
  if (recent.size() > kMostRecent) recent.resize(kMostRecent);
}

Settings readSettings(const Folders& folders) {
  const io::Path file = fileOf(folders);
  if (!std::filesystem::exists(file)) return {};
  try {
    return parse(Json::parse(io::readFile(file, 4), nullptr, true, true));
  } catch (const std::exception&) {
    const io::Path kept = datedFile(folders.settings, "broken settings", ".json");
    std::filesystem::rename(file, kept);
    throw BadInput(trFormat("the settings could not be read; the file is kept as {}", io::textFromPath(kept)));
  }
}

void writeSettings(const Folders& folders, const Settings& settings) {
  Json bookmarks = Json::array();
  for (const auto& [name, cameras] : settings.bookmarks) {
    for (const scene::Camera& camera : cameras) {
      bookmarks.push_back({{"scene", name},
                           {"position", params::toJson(camera.position)},
                           {"target", params::toJson(camera.target)},
                           {"fov", params::toJson(camera.fov)}});
    }
  }
  const Json json{{"ui_scale", settings.uiScale},
                  {"language", settings.language},
                  {"window_size", {settings.windowSize.x, settings.windowSize.y}},
                  {"panel_width", settings.panelWidth},
                  {"tab", settings.tab},
                  {"toggled_groups", settings.toggledGroups},
                  {"recent", settings.recent},
                  {"bookmarks", bookmarks}};
  io::writeFile(fileOf(folders), json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace thaw::editor
