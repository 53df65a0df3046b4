#pragma once

#include "render/meshes/occluders.hpp"
#include "render/scene_state.hpp"

namespace thaw::render {

/// The roofs that keep off flakes and rain: all that stands still, from straight above. One height map holds what is
/// near the camera, and a coarser one holds the distance. Both follow the camera.
class Roofs {
 public:
  Roofs(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes) {}

  /// Returns what render/meshes/roofs.glsl reads. The maps are drawn only while something falls.
  gl::Inputs update(const SceneState& world, vec3 eye);

 private:
  void draw(std::span<const scene::Object> objects);

  gl::Device& device_;
  Meshes& meshes_;
  std::optional<toon::ShelterMap> map_;
  std::optional<std::uint64_t> revision_;
  vec2 centre_{0};
  std::array<mat4, 2> fromWorld_{mat4(1), mat4(1)};
  gl::Buffer block_{"roofs"};
};

}  // namespace thaw::render
