#pragma once

#include "base/image.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {

/// One member of the snow's column over a region, without prints, with rows that run to +Z. Its texels are no larger
/// than the terrain's cells, or than the pack's if it has any, unless there would be more than 4,096 of them a side.
FloatImage snowColumnMap(const Scene& scene, float Snowpack::Column::*member, const Region& region);

}  // namespace thaw::scene
