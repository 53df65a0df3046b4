#pragma once

#include <map>
#include <set>
#include <vector>

#include "editor/document/folders.hpp"
#include "world/scene/camera.hpp"

namespace thaw::editor {

/// What the window remembers from one run to the next.
struct Settings {
  float uiScale = 1;              ///< It multiplies the display's own scale.
  std::string language = "auto";  ///< As languageNamed() takes it.
  ivec2 windowSize{0};
  float panelWidth = 360;  ///< At scale 1.
  int tab = 0;
  std::set<std::string> toggledGroups;  ///< The panel's groups that the user has opened or shut.
  std::vector<std::string> recent;      ///< Newest first.
  std::map<std::string, std::vector<scene::Camera>> bookmarks;  ///< By scene.

  void addRecent(const io::Path& file);
  bool operator==(const Settings&) const = default;
};

/// The defaults if there is no file. A broken one is moved aside, and BadInput says where to.
Settings readSettings(const Folders& folders);
void writeSettings(const Folders& folders, const Settings& settings);

}  // namespace thaw::editor
