#pragma once

#include "render/meshes.hpp"
#include "render/scene_state.hpp"

namespace thaw::water {

/// A top-down map of where the water meets the shore and what stands in it, across the interaction's area: see
/// effects/water/waterlines.glsl.
class Waterlines {
 public:
  Waterlines(gl::Device& device, render::Meshes& meshes) : device_(device), meshes_(meshes) {}

  /// Brings the map up to date and publishes it. It holds distances up to `reach`. The interaction must be published.
  void publish(const scene::Scene& scene, float reach, int side);

 private:
  void drawShores(const scene::Scene& scene);
  /// Draws the cuts of the objects that move, or else of those that do not.
  void drawCuts(const gl::Texture& target, const scene::Scene& scene, bool moving);

  gl::Device& device_;
  render::Meshes& meshes_;
  gl::Texture still_;  ///< Only what does not move.
  gl::Texture all_;
  std::optional<std::pair<std::uint64_t, float>> stillFor_;  ///< The scene's revision, and the reach.
};

}  // namespace thaw::water
