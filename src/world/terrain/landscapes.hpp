#pragma once

#include <optional>

#include "world/scene/description.hpp"
#include "world/terrain/height_field.hpp"

namespace thaw::scene {

/// A built-in landscape. It goes no lower than `seabed`, and a flat one lies at that height.
HeightField fieldOf(Landscape landscape, std::optional<float> seabed);

/// Ridged noise from 0 to 1, with sharp crests.
float ridges(vec2 p);

}  // namespace thaw::scene
