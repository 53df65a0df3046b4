#pragma once

#include "effects/water/flow/textures.hpp"
#include "effects/water/simulation.hpp"
#include "render/meshes.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// Where waves can go, for water::Simulation::step(): 0 on land and inside what stands still in the water, and a little
/// under 1 in the shallows and at the edge of open water. `inputs` holds the terrain and the simulation's area. An area
/// that `follows` the camera has that edge all round.
gl::Texture drawOpenness(gl::Device& device, Meshes& meshes, const scene::Scene& scene,
                         const std::vector<Outline>& outlines, const gl::Inputs& inputs, const water::Grid& grid,
                         bool follows);

/// Makes `openness` a copy of that of the `bodies`, with the flow's streams and currents, and tells the simulation
/// where they are. It is left empty if the flow has none in the simulation's square.
void addFlowToOpenness(gl::Device& device, const water::FlowTextures& flow, const gl::Texture& bodies,
                       water::Simulation& simulation, gl::Texture& openness);

}  // namespace thaw::render
