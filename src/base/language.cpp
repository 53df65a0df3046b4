#include "base/language.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstdlib>

#include "base/catalogue.hpp"
#include "base/error.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace thaw {
namespace {

std::atomic<Language> currentLanguage = Language::English;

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
  const Catalogue& chinese = chineseCatalogue();
  const auto found = chinese.find(english);
  return found == chinese.end() ? english : found->second;
}

std::string formatEither(std::string_view translation, std::string_view english, fmt::format_args arguments) {
  try {
    return fmt::vformat(translation, arguments);
  } catch (const fmt::format_error&) {
    return fmt::vformat(english, arguments);
  }
}

}  // namespace thaw
