#pragma once

#include <fmt/core.h>

#include <string>

namespace thaw {

/// The text in the interface's language.
inline const char* tr(const char* english) { return english; }

/// Like fmt::format(), in the interface's language.
template <class... Arguments>
std::string trFormat(fmt::format_string<Arguments...> english, Arguments&&... arguments) {
  return fmt::format(english, std::forward<Arguments>(arguments)...);
}

}  // namespace thaw
