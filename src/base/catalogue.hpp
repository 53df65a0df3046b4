#pragma once

#include <string_view>
#include <unordered_map>

namespace thaw {

/// Translations by their English. Each ends in a null character.
using Catalogue = std::unordered_map<std::string_view, std::string_view>;

/// The key of a text that has a context (`msgctxt`) is the context, this character, and the text.
inline constexpr char kAfterContext = '\x04';

/// Indexes an MO file that the build has made with msgfmt. The file must outlive the result.
Catalogue indexCatalogue(std::string_view file);

/// All that po/zh_CN.po translates.
const Catalogue& chineseCatalogue();

}  // namespace thaw
