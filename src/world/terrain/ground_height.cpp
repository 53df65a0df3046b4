#include "world/terrain/ground_height.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/level/level_snow.hpp"

namespace thaw::scene {

FloatImage groundHeightMap(const Scene& scene, float snowDepth, const Region& region) {
  const Terrain& terrain = scene.terrain();
  const LevelSnow& level = scene.levelSnow();
  constexpr float kLargestTexel = 0.125F;  // It shows a pond's bank and a drift.
  constexpr float kMostTexels = 4096;
  const vec2 metres = region.max - region.min;
  const vec2 cell = terrain.land().spacing();
  const float spacing = std::max(std::min({kLargestTexel, cell.x, cell.y}), std::max(metres.x, metres.y) / kMostTexels);
  const ivec2 size(glm::max(glm::round(metres / spacing), 1.0F));
  FloatImage map{size, 1, std::vector<float>(static_cast<std::size_t>(size.x) * size.y)};
  inParallel(size.y, [&](std::size_t z) {
    for (int x = 0; x < size.x; ++x) {
      const vec2 point = region.min + metres * (vec2(x, z) + 0.5F) / vec2(size);
      map.values[z * size.x + x] = level.surfaceAt(point, snowDepth).value_or(terrain.height(point));
    }
  });
  return map;
}

}  // namespace thaw::scene
