#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace thaw::editor {

/// The text with new lines wherever it must break to fit `widest`. ImGui breaks lines only at spaces, and Chinese has
/// none: it may break between any two characters, but not before closing punctuation or after opening punctuation.
/// A word that is wider than a line stays whole, and text with no Chinese is left to ImGui.
std::string withLineBreaks(std::string_view text, float widest, const std::function<float(std::string_view)>& widthOf);

}  // namespace thaw::editor
