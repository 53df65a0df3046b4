#pragma once

#include "render/meshes.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// Where waves can go, for water::Simulation::step(): 0 on land and inside what stands still in the water, and a little
/// under 1 in the shallows and at the edge of open water. `inputs` holds the terrain and the simulation's area. An area
/// that `follows` the camera has that edge all round.
gl::Texture drawOpenness(gl::Device& device, Meshes& meshes, const scene::Scene& scene,
                         const std::vector<Outline>& outlines, const gl::Inputs& inputs, int resolution, bool follows);

}  // namespace thaw::render
