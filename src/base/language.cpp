#include "base/language.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <unordered_map>

#include "base/embedded.hpp"
#include "base/error.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace thaw {
namespace {

using Catalogue = std::unordered_map<std::string_view, std::string_view>;

std::atomic<Language> currentLanguage = Language::English;

/// An MO file, which msgfmt makes from a PO file, is two tables that give each text's length and place.
Catalogue indexCatalogue(std::string_view file) {
  constexpr std::size_t kCountAt = 8;
  constexpr std::size_t kOriginalsAt = 12;
  constexpr std::size_t kTranslationsAt = 16;
  const auto word = [&](std::size_t at) {
    std::uint32_t value = 0;
    std::memcpy(&value, file.data() + at, sizeof value);
    return value;
  };
  const auto text = [&](std::size_t table, std::size_t index) {
    const std::size_t row = word(table) + 2 * sizeof(std::uint32_t) * index;
    return file.substr(word(row + sizeof(std::uint32_t)), word(row));
  };
  Catalogue catalogue;
  for (std::size_t i = 0; i < word(kCountAt); ++i) catalogue.emplace(text(kOriginalsAt, i), text(kTranslationsAt, i));
  catalogue.erase("");  // That entry is the file's header.
  return catalogue;
}

bool systemIsChinese() {
#ifdef _WIN32
  return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE;
#else
  // This is gettext's order.
  for (const char* variable : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return std::string_view(value).starts_with("zh");
  }
  return false;
#endif
}

}  // namespace

Language language() { return currentLanguage; }

void setLanguage(Language chosen) { currentLanguage = chosen; }

Language languageNamed(std::string_view name) {
  if (name == "auto") return systemIsChinese() ? Language::Chinese : Language::English;
  if (name == "en") return Language::English;
  if (name == "zh") return Language::Chinese;
  throw BadInput(trFormat("\"{}\" is not one of {}", name, "auto, en, zh"));
}

std::string_view translated(std::string_view english, Language into) {
  if (into == Language::English) return english;
  static const Catalogue kChinese = indexCatalogue(embedded::catalogues()[0].bytes);
  const auto found = kChinese.find(english);
  return found == kChinese.end() ? english : found->second;
}

std::string formatEither(std::string_view translation, std::string_view english, fmt::format_args arguments) {
  try {
    return fmt::vformat(translation, arguments);
  } catch (const fmt::format_error&) {
    return fmt::vformat(english, arguments);
  }
}

}  // namespace thaw
