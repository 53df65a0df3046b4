#pragma once

#include <map>
#include <set>
#include <vector>

#include "io/file.hpp"
#include "scene/camera.hpp"

namespace thaw::ui {

io::Path homeFolder();

/// Where the user's own files go.
struct Folders {
  io::Path settings;
  io::Path unsaved;
  io::Path pictures;

  /// The usual places of this platform.
  static Folders standard();
};

/// What the window remembers from one run to the next.
struct Settings {
  float uiScale = 1;  ///< On top of the display's own.
  ivec2 windowSize{0};
  float panelWidth = 360;  ///< At scale 1.
  int tab = 0;
  std::set<std::string> openGroups{"Tools"};
  std::vector<std::string> recent;                              ///< Newest first.
  std::map<std::string, std::vector<scene::Camera>> bookmarks;  ///< By scene.

  void addRecent(const io::Path& file);
  bool operator==(const Settings&) const = default;
};

/// The defaults if there is no file. A broken one is moved aside, and BadInput says where to.
Settings readSettings(const Folders& folders);
void writeSettings(const Folders& folders, const Settings& settings);

/// `<folder>/<stem> <date and time><extension>`, numbered if that exists.
io::Path datedFile(const io::Path& folder, const std::string& stem, std::string_view extension);

/// The files of work that was never saved, newest first.
std::vector<io::Path> unsavedWork(const Folders& folders);

}  // namespace thaw::ui
