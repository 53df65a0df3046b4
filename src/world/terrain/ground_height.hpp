#pragma once

#include "base/image.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// World Y of the snow's top over a region, on the terrain or on a level, without marks, with rows that run to +Z. Its
/// texels are no larger than the terrain's cells, unless there would be more than 4,096 of them a side.
FloatImage groundHeightMap(const Scene& scene, float snowDepth, const Region& region);

}  // namespace thaw::scene
