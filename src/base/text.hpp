#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace thaw {

/// With its ASCII letters in lower case.
inline std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

/// Whether the two are the same but for the case of their ASCII letters.
inline bool equalInAnyCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

}  // namespace thaw
