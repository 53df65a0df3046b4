#include "editor/panels/line_breaks.hpp"

#include <algorithm>

namespace thaw::editor {
namespace {

/// Stops, commas, colons, closing brackets and quotes, and the ellipsis.
constexpr std::string_view kClosers =
    ".,;:!?)]%\u3001\u3002\uFF0C\uFF1B\uFF1A\uFF01\uFF1F\uFF09\u300B\u300D\u3011\u201D\u2019\u2026";
constexpr std::string_view kOpeners = "([\uFF08\u300A\u300C\u3010\u201C\u2018";

/// In UTF-8, every character from U+3000 on starts with such a byte.
bool startsWideCharacter(char byte) { return static_cast<unsigned char>(byte) >= 0xE3U; }

std::string_view firstCharacter(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) ++length;
  return text.substr(0, length);
}

bool mayBreakBetween(std::string_view before, std::string_view after) {
  const auto isIn = [](std::string_view set, std::string_view one) { return set.find(one) != std::string_view::npos; };
  if (before == "\n" || after == "\n") return true;
  if (after == " ") return false;
  if (before == " ") return true;
  return (startsWideCharacter(before[0]) || startsWideCharacter(after[0])) && !isIn(kOpeners, before) &&
         !isIn(kClosers, after);
}

/// The start of the text, up to the first place where a line may break.
std::string_view firstUnbreakable(std::string_view text) {
  std::string_view before = firstCharacter(text);
  std::size_t length = before.size();
  while (length < text.size()) {
    const std::string_view after = firstCharacter(text.substr(length));
    if (mayBreakBetween(before, after)) break;
    length += after.size();
    before = after;
  }
  return text.substr(0, length);
}

}  // namespace

std::string withLineBreaks(std::string_view text, float widest, const std::function<float(std::string_view)>& widthOf) {
  if (std::ranges::none_of(text, startsWideCharacter)) return std::string(text);
  std::string lines;
  float used = 0;
  while (!text.empty()) {
    const std::string_view piece = firstUnbreakable(text);
    text.remove_prefix(piece.size());
    const float width = piece == "\n" ? 0 : widthOf(piece);
    if (used > 0 && width > 0 && used + width > widest) {
      lines += '\n';
      used = 0;
    }
    lines += piece;
    used = piece == "\n" ? 0 : used + width;
  }
  return lines;
}

}  // namespace thaw::editor
