#pragma once

#include "effects/snow/melt/rates.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// The ground of a scene, and the tops of all that stands still on it, on a grid with its first node at `corner`.
snow::MeltRates::Skyline skylineOf(const Scene& scene, vec2 corner);

}  // namespace thaw::scene
