#include "world/snow/snow_maps.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace thaw::scene {

FloatImage snowColumnMap(const Scene& scene, float Snowpack::Column::*member, const Region& region) {
  const Snowpack& snowpack = scene.snowpack();
  static_cast<void>(scene.levelSnow());    // It is brought up to date here, before several threads read it.
  constexpr float kLargestTexel = 0.125F;  // It shows a pond's bank and a drift.
  const float largest = snowpack.pack().empty() ? kLargestTexel : snow::kPackCell;
  constexpr float kMostTexels = 4096;
  const vec2 metres = region.max - region.min;
  const vec2 cell = scene.terrain().land().spacing();
  const float spacing = std::max(std::min({largest, cell.x, cell.y}), std::max(metres.x, metres.y) / kMostTexels);
  const ivec2 size(glm::max(glm::round(metres / spacing), 1.0F));
  FloatImage map{size, 1, std::vector<float>(static_cast<std::size_t>(size.x) * size.y)};
  inParallel(size.y, [&](std::size_t z) {
    for (int x = 0; x < size.x; ++x) {
      const vec2 point = region.min + metres * (vec2(x, z) + 0.5F) / vec2(size);
      map.values[z * size.x + x] = snowpack.columnAt(point).*member;
    }
  });
  return map;
}

}  // namespace thaw::scene
