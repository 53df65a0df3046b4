#pragma once

#include "io/file.hpp"

namespace thaw::editor {

/// The path by which a running scene names a file that the user has chosen.
inline std::string wholePathOf(const io::Path& file) {
  return io::textFromPath(std::filesystem::absolute(file).lexically_normal());
}

}  // namespace thaw::editor
