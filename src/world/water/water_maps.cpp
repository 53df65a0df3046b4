#include "world/water/water_maps.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

/// A map with a texel for each of the flow's cells, unless that would be too many.
template <int kChannels>
FloatImage mapOfCells(const Region& region, auto valueAt) {
  constexpr float kMostTexels = 4096;
  const vec2 metres = region.max - region.min;
  const float spacing = std::max(water::kFlowCell, std::max(metres.x, metres.y) / kMostTexels);
  const ivec2 size(glm::max(glm::round(metres / spacing), 1.0F));
  FloatImage map{size, kChannels, std::vector<float>(static_cast<std::size_t>(size.x) * size.y * kChannels)};
  inParallel(size.y, [&](std::size_t z) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec<kChannels, float> value(valueAt(region.min + metres * (vec2(x, z) + 0.5F) / vec2(size)));
      for (int channel = 0; channel < kChannels; ++channel)
        map.values[(z * size.x + x) * kChannels + channel] = value[channel];
    }
  });
  return map;
}

float iceOver(const Waters& waters, vec2 point) {
  return waters.ice().at(point).value_or(water::IceSample{}).thickness;
}

}  // namespace

Region regionOfWater(const Scene& scene) {
  Box all;
  const auto include = [&](const Region& region) { all.add({atHeight(region.min, 0), atHeight(region.max, 0)}); };
  for (const WaterBody& body : scene.water()) include({body.centre - body.reach(), body.centre + body.reach()});
  for (const auto& page : scene.waters().flow().pages()) include(page->region());
  if (all.empty()) return {vec2(-water::kFlowPageMetres), vec2(water::kFlowPageMetres)};
  return {glm::floor(xz(all.min)), glm::ceil(xz(all.max))};
}

FloatImage waterDepthMap(const Scene& scene, const Region& region) {
  const Waters& waters = scene.waters();
  return mapOfCells<1>(region, [&](vec2 point) {
    const ivec2 cell = water::flowCellAt(point);
    const water::FlowPage* page = waters.flow().find(water::flowPageOf(cell));
    const int index = water::indexInFlowPage(cell);
    if (page != nullptr && !page->isJoined(index))
      return std::max(page->water->depth[index] - water::kIceDensity * iceOver(waters, point), 0.0F);
    const float depth = waters.bodyAt(point) != nullptr ? waters.columnAt(point).value_or(WaterColumn{}).depth : 0;
    return std::max(depth - water::kIceDensity * iceOver(waters, point), 0.0F);
  });
}

FloatImage iceThicknessMap(const Scene& scene, const Region& region) {
  return mapOfCells<1>(region, [&](vec2 point) { return iceOver(scene.waters(), point); });
}

FloatImage waterFlowMap(const Scene& scene, const Region& region) {
  return mapOfCells<2>(
      region, [&](vec2 point) { return scene.waters().flow().sampleAt(point).value_or(water::FlowSample{}).velocity; });
}

}  // namespace thaw::scene
