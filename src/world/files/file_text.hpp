#pragma once

#include <string>
#include <string_view>
#include <vector>

/// A scene file as text, before and beside its parsing.
namespace thaw::scene::file {

/// The keys, and the places in lists, that lead from the top of a file to a value.
using Trail = std::vector<std::string>;

/// The line, from 1, on which the value at the end of `trail` starts. `text` is valid JSON, with comments.
std::size_t lineOf(std::string_view text, const Trail& trail);

bool hasComments(std::string_view text);

/// Doubles each backslash that starts no JSON escape, as in a pasted Windows path.
std::string withBackslashesEscaped(std::string_view text);

/// A path with forward slashes, even where JSON took a backslash and a letter for a control character.
std::string withSlashes(std::string_view path);

}  // namespace thaw::scene::file
