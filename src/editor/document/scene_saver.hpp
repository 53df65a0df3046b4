#pragma once

#include <map>
#include <mutex>

#include "editor/document/snapshot.hpp"

namespace thaw::editor {

/// Writes the files of one open scene. It remembers what each held when the scene last read or wrote it, and so can
/// tell when somebody else has changed one. Any thread may use it.
class SceneSaver {
 public:
  /// Notes that `file` was read, and held `text`.
  void remember(const io::Path& file, std::string_view text);
  /// Whether `file` is there, and holds something other than what was last read or written.
  [[nodiscard]] bool changedElsewhere(const io::Path& file) const;

  /// Replaces `file`, and returns what to tell the user. If the old file has comments that the new one does not come
  /// from, or was changed elsewhere, a copy of it is kept. Throws if it is of a newer format or one of the bases.
  std::string write(const Snapshot& snapshot, const io::Path& file);

 private:
  [[nodiscard]] std::optional<std::size_t> knownHash(const io::Path& file) const;

  mutable std::mutex mutex_;
  std::map<io::Path, std::size_t> hashes_;
};

/// Whether the two paths lead to one file.
bool isSameFile(const io::Path& a, const io::Path& b);

/// Deletes a scene file, unless a newer Thaw wrote it.
void removeSceneFile(const io::Path& file);

}  // namespace thaw::editor
