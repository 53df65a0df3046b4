#include "base/catalogue.hpp"

#include <cstdint>
#include <cstring>

#include "base/embedded.hpp"

namespace thaw {

Catalogue indexCatalogue(std::string_view file) {
  // The header says where two tables are, which give the length and the place of each text.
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

const Catalogue& chineseCatalogue() {
  static const Catalogue kChinese = indexCatalogue(embedded::catalogues()[0].bytes);
  return kChinese;
}

}  // namespace thaw
