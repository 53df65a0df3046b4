#pragma once

#include "export/bundle.hpp"
#include "io/file.hpp"

namespace thaw::exporting {

/// The file in which an export's folder remembers what was written to it.
inline constexpr std::string_view kRecordFile = ".thaw-export.json";
/// Where the new version of a kept file goes. Godot and Unity both ignore a folder whose name starts with a dot.
inline constexpr std::string_view kNewVersionsFolder = ".thaw-new";

/// What an export did. Paths are inside its folder.
struct Report {
  struct Kept {
    std::string path;
    std::string newVersion;
  };

  io::Path folder;
  int written = 0;
  int unchanged = 0;
  std::vector<Kept> kept;  ///< The files that the user has changed, or that no export wrote.
  std::vector<std::string> leftOut;

  [[nodiscard]] std::string summary() const;
  /// A sentence for each kept file.
  [[nodiscard]] std::vector<std::string> keptLines() const;
};

/// Puts the bundle in `folder`, replacing only files that are still as an earlier export left them. Files of an earlier
/// export that this one lacks stay, because the user's work may refer to them. Throws BadInput if `folder` is a file,
/// and std::runtime_error if it cannot be written.
Report writeBundle(const Bundle& bundle, const io::Path& folder);

}  // namespace thaw::exporting
