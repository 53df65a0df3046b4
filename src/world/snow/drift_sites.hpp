#pragma once

#include "effects/snow/pack/drifts.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// Flat ground without ponds is for experiments, and stays exactly level until the weather changes it.
bool opensWithDrifts(const Terrain& terrain);

/// The terrain at each node of `drifts`, with the walls and the roofs of the objects that stand still on it.
std::vector<snow::Drifts::Site> driftSitesOf(const Scene& scene, const snow::Drifts& drifts);

}  // namespace thaw::scene
