#pragma once

#include <span>
#include <string_view>

/// Files compiled into the executable by cmake/Embed.cmake.
namespace thaw::embedded {

struct File {
  std::string_view path;  ///< From the repository root, such as "shaders/common/view.glsl".
  std::string_view bytes;
};

std::span<const File> shaders();
std::span<const File> assets();
std::span<const File> fonts();
std::span<const File> codeFonts();
std::span<const File> chineseFonts();
std::span<const File> catalogues();

inline const File* find(std::span<const File> files, std::string_view path) {
  for (const File& file : files) {
    if (file.path == path) return &file;
  }
  return nullptr;
}

}  // namespace thaw::embedded
