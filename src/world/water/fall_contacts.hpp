#pragma once

#include "base/noise.hpp"
#include "effects/water/flow/falls.hpp"
#include "world/scene/scene.hpp"

/// What a scene's falls meet, and what they do to it.
namespace thaw::scene {

/// The objects in a box that a curtain has to part round. Those that the flow has in its bed are left out.
std::vector<water::Falls::Obstacle> obstaclesToFalls(const Scene& scene, const Box& box);

/// Adds the rings that the falls make in `seconds` where they land.
void ringWater(const water::Falls& falls, float seconds, Random& random, Contacts& contacts);

}  // namespace thaw::scene
