#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace thaw::io {

using Path = std::filesystem::path;

/// Text is UTF-8 throughout; these cross to and from the platform's paths.
Path pathFromText(std::string_view text);
std::string textFromPath(const Path& path);

/// With its dot, in lower case.
std::string extensionOf(const Path& path);

/// Throws BadInput unless `path` is a file of at most `limitMib`.
void checkFile(const Path& path, std::size_t limitMib);
std::string readFile(const Path& path, std::size_t limitMib);

/// Writes beside the file and then renames, so that a failure leaves the old file whole. Makes missing folders.
void writeFile(const Path& path, std::string_view bytes);

}  // namespace thaw::io
