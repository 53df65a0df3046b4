#pragma once

#include <fmt/format.h>

#include <random>

#include "io/file.hpp"

namespace thaw::app {

/// The name of a benchmark's temporary file, which is removed afterwards.
struct ScratchFile {
  explicit ScratchFile(std::string_view extension)
      : path(std::filesystem::temp_directory_path() /
             fmt::format("thaw-bench-{}{}", std::random_device()(), extension)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  io::Path path;
};

}  // namespace thaw::app
