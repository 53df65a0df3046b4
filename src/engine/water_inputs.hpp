#pragma once

#include "render/water/interaction.hpp"

namespace thaw::engine {

/// What the scene's contacts do to the water.
water::Touches touchesIn(const scene::Contacts& contacts, const scene::Scene& scene);

/// Asks for the waves under the scene's floating things, and gives them the answers that are ready.
void measureWaves(scene::Scene& scene, render::WaterInteraction& interaction);

}  // namespace thaw::engine
