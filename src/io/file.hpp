#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/interruption.hpp"

namespace thaw::io {

using Path = std::filesystem::path;

/// All text in Thaw is UTF-8. These convert it to and from the platform's paths.
Path pathFromText(std::string_view text);
std::string textFromPath(const Path& path);

/// The extension with its dot, in lower case.
std::string extensionOf(const Path& path);

/// Whether two paths lead to one file, through links too. Neither needs to exist.
bool isSameFile(const Path& a, const Path& b);

using FileTime = std::filesystem::file_time_type;
/// When it was last written. For a missing file it is FileTime::min().
FileTime changeTime(const Path& path);

/// Throws BadInput unless `path` is a file of at most `limitMib`.
void checkFile(const Path& path, std::size_t limitMib);
std::string readFile(const Path& path, std::size_t limitMib);

/// An empty file beside the one to be written, which takes its place once it is complete. So a failure, or a kill,
/// leaves the old file whole. Makes missing folders. Throws std::runtime_error.
class Draft {
 public:
  explicit Draft(Path path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const Path& path() const { return draft_; }
  void commit();
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  InterruptionGuard guard_;  ///< So that Ctrl+C leaves no draft behind.
  Path given_;
  Path target_;
  Path draft_;
};

/// Writes through a Draft.
void writeFile(const Path& path, std::string_view bytes);

}  // namespace thaw::io
