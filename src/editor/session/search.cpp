#include "editor/session/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/language.hpp"
#include "base/text.hpp"

namespace thaw::editor {

std::string inWords(std::string_view name) {
  std::string words(name);
  std::ranges::replace_if(
      words, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

std::string labelOf(const params::Spec& spec) {
  if (!spec.label.empty()) return std::string(spec.label);
  std::string name(spec.key.substr(spec.key.find('.') + 1));
  // Keys follow the tutorials' spelling, and the interface follows the manual's.
  if (const std::size_t at = name.find("color"); at != std::string::npos) name.insert(at + 4, "u");
  return inWords(name);
}

std::string numberText(float value, std::string_view unit) {
  constexpr int kMostDecimals = 4;
  const int wholeDigits = static_cast<int>(std::log10(std::max(std::abs(value), 0.1F)) + 1);
  std::string digits = fmt::format("{:.{}f}", value, std::max(kMostDecimals - wholeDigits, 0));
  if (digits.find('.') != std::string::npos) digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  if (digits == "-0") digits = "0";
  return fmt::format("{}{}{}", digits, unit.empty() || unit == "°" ? "" : " ", unit);
}

std::string inEveryLanguage(std::string_view english) {
  return fmt::format("{} {}", english, translated(english, Language::Chinese));
}

bool matches(std::string_view text, std::string_view query) {
  constexpr std::string_view kWideSpace = "\u3000";  // A Chinese input method may type this one.
  const std::string lower = lowered(text);
  for (std::size_t start = 0; start < query.size();) {
    const std::size_t end = std::min({query.find(' ', start), query.find(kWideSpace, start), query.size()});
    if (lower.find(lowered(query.substr(start, end - start))) == std::string::npos) return false;
    start = end + (query.substr(end).starts_with(kWideSpace) ? kWideSpace.size() : 1);
  }
  return true;
}

std::vector<const params::Spec*> search(const params::Table& table, std::string_view query) {
  std::vector<const params::Spec*> exact;
  std::vector<const params::Spec*> byName;
  std::vector<const params::Spec*> byHelp;
  for (const params::Spec& spec : table.specs()) {
    const std::string names = fmt::format("{} {} {} {}", spec.key, inEveryLanguage(inWords(spec.group())),
                                          inEveryLanguage(labelOf(spec)), spec.unityName);
    if (spec.key == query || spec.unityName == query) {
      exact.push_back(&spec);
    } else if (matches(names, query)) {
      byName.push_back(&spec);
    } else if (matches(fmt::format("{} {}", names, inEveryLanguage(spec.help)), query)) {
      byHelp.push_back(&spec);
    }
  }
  exact.insert(exact.end(), byName.begin(), byName.end());
  exact.insert(exact.end(), byHelp.begin(), byHelp.end());
  return exact;
}

std::optional<float> readNumber(std::string text) {
  std::ranges::replace(text, ',', '.');
  const std::size_t start = std::min(text.find_first_not_of(" +"), text.size());
  float number = 0;
  const std::errc fault = std::from_chars(text.data() + start, text.data() + text.size(), number).ec;
  return fault == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace thaw::editor
