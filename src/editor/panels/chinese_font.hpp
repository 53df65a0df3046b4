#pragma once

#include <string_view>
#include <vector>

#include "base/math.hpp"

namespace thaw::editor {

struct FontFile {
  std::string_view bytes;
  int face = 0;  ///< A .ttc file holds several.
};

/// It has the catalogue's characters and the 3,755 most common ones.
FontFile embeddedChineseFont();
/// It is looked for and read when first asked for. It is empty if the system has none.
FontFile systemChineseFont();

/// The coverage of a character in a square of `side` pixels, top row first. `pen` is where its baseline starts. It is
/// empty if neither font has the character.
std::vector<std::uint8_t> drawChineseGlyph(char32_t character, float emPixels, ivec2 pen, int side);

}  // namespace thaw::editor
