#include "base/error.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/language.hpp"
#include "base/text.hpp"

namespace thaw {
namespace {

/// Levenshtein distance.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
  }
  return row.back();
}

}  // namespace

void throwUnknown(std::string_view kind, std::string_view name, const std::vector<std::string_view>& known) {
  std::size_t length = std::min<std::size_t>(name.size(), 80);
  // A long name is cut between two characters of its UTF-8.
  while (length < name.size() && (static_cast<unsigned char>(name[length]) & 0xC0U) == 0x80U) ++length;
  const std::string_view shown = name.substr(0, length);
  std::string message = trFormat("unknown {} \"{}\"", tr(kind), shown);
  const auto distance = [&](std::string_view candidate) {
    return candidate.ends_with("." + std::string(shown)) ? 0 : editDistance(lowered(shown), lowered(candidate));
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end()) message += trFormat("; did you mean \"{}\"?", *nearest);
  throw BadInput(message);
}

}  // namespace thaw
