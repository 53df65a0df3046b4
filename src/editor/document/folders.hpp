#pragma once

#include <vector>

#include "io/file.hpp"

namespace thaw::editor {

io::Path homeFolder();

/// Where the user's own files go.
struct Folders {
  io::Path settings;
  io::Path unsaved;
  io::Path pictures;

  /// The usual places of this platform.
  static Folders standard();
};

/// `<folder>/<stem> <date and time><extension>`, numbered if that exists or has been given out.
io::Path datedFile(const io::Path& folder, const std::string& stem, std::string_view extension);

/// The files of work that was never saved, newest first. Those that a running Thaw is using are left out.
std::vector<io::Path> unsavedWork(const Folders& folders);

}  // namespace thaw::editor
