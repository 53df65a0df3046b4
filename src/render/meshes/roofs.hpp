#pragma once

#include "render/meshes/occluders.hpp"
#include "render/scene_state.hpp"

namespace thaw::render {

/// The roofs that keep off flakes and rain: all that stands still within 64 m of the origin, from straight above.
class Roofs {
 public:
  Roofs(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes) {}

  /// Returns what common/roofs.glsl reads. The map is drawn only while something falls.
  gl::Inputs update(const SceneState& world);

 private:
  gl::Device& device_;
  Meshes& meshes_;
  std::optional<toon::ShelterMap> map_;
  std::optional<std::uint64_t> revision_;
  mat4 fromWorld_{1};
  gl::Buffer block_{"roofs"};
};

}  // namespace thaw::render
