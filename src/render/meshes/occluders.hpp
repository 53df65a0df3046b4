#pragma once

#include "effects/toon/shelter.hpp"
#include "render/meshes.hpp"

namespace thaw::render {

/// One tile of a shelter map. Objects are given by their places in the scene's list.
struct ShelterQuery {
  toon::ShelterView view;
  std::size_t object = 0;              ///< The one that is to take cover, if there is one.
  std::vector<std::size_t> occluders;  ///< Those that may be in the cover's way, the object itself among them.
};

/// The space that cover crosses on its way from `direction` to `box`.
Box approachTo(const Box& box, vec3 direction);

/// Fills in the occluders, without testing every pair.
void findOccluders(std::span<ShelterQuery> queries, std::span<const scene::Object> objects);

/// Draws each query's occluders into a tile of the map.
void drawOccluders(gl::Device& device, Meshes& meshes, toon::ShelterMap& map, int tileSide,
                   std::span<const ShelterQuery> queries, std::span<const scene::Object> objects);

}  // namespace thaw::render
