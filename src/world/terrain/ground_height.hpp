#pragma once

#include "base/image.hpp"
#include "world/terrain/terrain.hpp"

namespace thaw::scene {

/// World Y of the snow's top over a region, without marks, with rows that run to +Z. Its texels are no larger than the
/// terrain's cells, unless there would be more than 4,096 of them a side.
FloatImage groundHeightMap(const Terrain& terrain, const Region& region);

}  // namespace thaw::scene
