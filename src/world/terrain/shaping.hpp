#pragma once

#include "world/scene/description.hpp"
#include "world/terrain/pages.hpp"

/// What a scene does to its land, in this order.
namespace thaw::scene {

/// With `hasBrook`, it also shapes the brook, which runs into a pond.
void digPonds(TerrainPages& pages, const std::vector<WaterBody>& water, bool hasBrook);
/// Ends the snow at the shores of open water and of water that fills a hollow.
void addShores(TerrainPages& pages, const std::vector<WaterBody>& water);

}  // namespace thaw::scene
