#pragma once

#include "gl/inputs.hpp"
#include "world/terrain/terrain.hpp"

namespace thaw::render {

/// The terrain's grid on the GPU.
class HeightMap {
 public:
  explicit HeightMap(const scene::Terrain& terrain);

  /// What common/terrain.glsl reads.
  [[nodiscard]] gl::Inputs inputs() const { return {{"uTerrain", texture_}, {"TerrainGrid", grid_}}; }

 private:
  gl::Texture texture_;
  gl::Buffer grid_{"terrain grid"};
};

}  // namespace thaw::render
