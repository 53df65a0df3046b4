#pragma once

#include "world/terrain/height_field.hpp"

namespace thaw::scene {

/// Tall dunes out to the horizon, round a gentle top at the origin. No slope is too steep to hold snow.
HeightField duneField();

}  // namespace thaw::scene
