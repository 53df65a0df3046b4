#pragma once

#include <array>

#include "world/terrain/ponds.hpp"

/// What Landscape::Brook adds to the valley's land: a crag, the bed of a stream that falls from it into the pond, and
/// the pond's outlet. The water comes from the scene's springs.
namespace thaw::scene {

/// The brook changes the ground only within these.
inline constexpr std::array<Region, 2> kBrookRegions{{{{2.5F, -18}, {18, -5.5F}}, {{9, -1.5F}, {17, 5}}}};

/// The ground at a point, once the brook is shaped in it. The channels meet a pond of `water` at its own level.
DugGround withBrook(DugGround ground, const std::vector<WaterBody>& water, vec2 point);

}  // namespace thaw::scene
