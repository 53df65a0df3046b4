#pragma once

#include "base/noise.hpp"
#include "effects/water/flow/flow.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {

/// Lets running water tear lumps from the snow that has been piled in its way. They become water. The snow that has
/// settled is firm, and stays.
void washSnowAway(water::Flow& flow, Snowpack& snowpack, float seconds, Random& random, Contacts& contacts);

}  // namespace thaw::scene
