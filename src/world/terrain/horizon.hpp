#pragma once

#include "base/image.hpp"
#include "world/terrain/height_field.hpp"

namespace thaw::scene {

/// A heightmap, in metres, that spans `size` and has land round it out to the horizon. That land carries on from the
/// map's edge, and turns into hills that suit it: high round a map that was cut out of mountains, and none round an
/// island.
HeightField withHorizon(const FloatImage& heights, vec2 size);

}  // namespace thaw::scene
