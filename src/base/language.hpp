#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

/// The language of what the user reads. Texts are written in English, and po/zh_CN.po gives their Chinese.
namespace thaw {

enum class Language : std::uint8_t { English, Chinese };

/// It is English until it is set, and the same on every thread.
Language language();
void setLanguage(Language chosen);

/// "en" and "zh" name a language, and "auto" names the system's. Throws BadInput for any other name.
Language languageNamed(std::string_view name);

/// A translation ends in a null character and lasts as long as the program. A text without one is returned as it is.
std::string_view translated(std::string_view english, Language into);

/// The text in the interface's language.
inline std::string_view tr(std::string_view english) { return translated(english, language()); }
inline const char* tr(const char* english) { return tr(std::string_view(english)).data(); }
inline std::string tr(const std::string& english) { return std::string(tr(std::string_view(english))); }

/// Marks a text for the catalogue and leaves it English: in a table, say, whose entries go through tr() when shown.
constexpr const char* trLater(const char* english) { return english; }

/// Formats the translation, or the English if the translation's placeholders do not fit the arguments.
std::string formatEither(std::string_view translation, std::string_view english, fmt::format_args arguments);

/// Like fmt::format(), in the interface's language.
template <class... Arguments>
std::string trFormat(fmt::format_string<Arguments...> english, Arguments&&... arguments) {
  const fmt::string_view pattern = english;
  const std::string_view text(pattern.data(), pattern.size());
  return formatEither(tr(text), text, fmt::make_format_args(arguments...));
}

}  // namespace thaw
