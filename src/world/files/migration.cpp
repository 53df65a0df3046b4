#include "world/files/migration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"

namespace thaw::scene::file {

std::string migratedBase(const std::string& base, int version) {
  std::string frozen = fmt::format("format-{}/{}", version, base);
  return embedded::find(embedded::assets(), fmt::format("assets/scenes/{}.json", frozen)) != nullptr ? frozen : base;
}

bool isBrookRock(const Description& scene, const std::string& name) {
  return name.starts_with("brook-") && scene.patterns.contains(name);
}

bool isNumberedApart(const Description& scene, const std::string& name) {
  return isBrookRock(scene, name) || (name.starts_with("extra-") && scene.patterns.contains(name));
}

std::vector<Spring> inheritedSprings(const Description* base, const TerrainSpec& terrain,
                                     const std::vector<WaterBody>& water) {
  const auto remains = [&](const WaterBody& was) {
    return std::ranges::any_of(water, [&](const WaterBody& is) {
      return is.centre == was.centre && is.size == was.size && is.open == was.open && is.fill == was.fill;
    });
  };
  const bool inherits = base != nullptr && base->terrain == terrain && std::ranges::all_of(base->water, remains);
  return inherits ? base->springs : std::vector<Spring>();
}

}  // namespace thaw::scene::file
