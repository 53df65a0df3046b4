#pragma once

#include <functional>

#include "io/file.hpp"
#include "params/table.hpp"

/// The paths in a scene file, which are relative to the file and may have been pasted from Windows.
namespace thaw::scene::file {

/// Whether the value of a base, a model, a brush or an image parameter is a path, and not something built in.
bool namesFile(std::string_view text);

/// Doubles each backslash that starts no JSON escape, so that the parser takes a pasted Windows path.
std::string withBackslashesEscaped(std::string_view text);

/// What a file in `folder` means by `text`: a whole path, or a built-in name in lower case.
std::string resolvedPath(std::string_view text, const io::Path& folder);

/// What a file in `folder` must say to mean `path`.
std::string relativePath(const std::string& path, const io::Path& folder);

/// The text of a scene file with each path in it replaced by what `change` makes of it.
std::string withPathsChanged(std::string_view text, const params::Table& table,
                             const std::function<std::string(const std::string&)>& change);

/// `text` as a JSON string. Throws BadInput if it is not UTF-8, since it could not be read back.
std::string jsonString(const std::string& text);

}  // namespace thaw::scene::file
