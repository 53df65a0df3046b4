#pragma once

#include <memory>

#include "io/file.hpp"

namespace thaw::io {

/// Tells other processes that a file is in use, through a `.lock` file beside it. The system ends the lock if this
/// process dies, so a crash leaves nothing locked.
class FileLock {
 public:
  /// Null if somebody else holds the lock. In a folder that cannot be written, the lock is given but holds nothing.
  static std::unique_ptr<FileLock> tryFor(const Path& file);
  static bool isHeld(const Path& file);

  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  [[nodiscard]] const Path& file() const { return file_; }

 private:
  FileLock(Path file, int descriptor) : file_(std::move(file)), descriptor_(descriptor) {}

  Path file_;
  int descriptor_;
};

}  // namespace thaw::io
