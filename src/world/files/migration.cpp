#include "world/files/migration.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"

namespace thaw::scene::file {

std::string migratedBase(const std::string& base, int version) {
  std::string frozen = fmt::format("format-{}/{}", version, base);
  return embedded::find(embedded::assets(), fmt::format("assets/scenes/{}.json", frozen)) != nullptr ? frozen : base;
}

}  // namespace thaw::scene::file
