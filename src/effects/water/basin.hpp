#pragma once

#include "effects/water/shore.hpp"
#include "effects/water/simulation.hpp"
#include "render/meshes.hpp"
#include "world/scene/scene.hpp"

namespace thaw::water {

/// The square that holds all of a scene's water, or else the one of this `side` about its middle.
Grid gridFor(const scene::Scene& scene, const std::vector<Shore>& shores, int resolution, float side = 0);

/// Where waves can go, for Simulation::step(): 0 on land and inside what stands still in the water, and a little under
/// 1 in the shallows and at the edge of open water. The simulation and the terrain must be published.
gl::Texture drawOpenness(gl::Device& device, render::Meshes& meshes, const scene::Scene& scene, const Grid& grid);

}  // namespace thaw::water
