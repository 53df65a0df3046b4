#pragma once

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

}  // namespace thaw
