#pragma once

#include "gl/inputs.hpp"
#include "world/terrain/terrain.hpp"

namespace thaw::render {

/// The terrain on the GPU. One atlas holds the land's nodes, and below them those of the pages that have their own. A
/// table says where each page is.
class HeightMap {
 public:
  explicit HeightMap(const scene::Terrain& terrain) { update(terrain); }
  /// Takes another terrain. If it has the same land, only its own pages are uploaded.
  void update(const scene::Terrain& terrain);
  /// Follows scene::Terrain::setSnowDepth().
  void updateSnow(const scene::Terrain& terrain);

  /// What common/terrain.glsl reads.
  [[nodiscard]] gl::Inputs inputs() const {
    return {{"uTerrain", atlas_}, {"uTerrainPages", table_}, {"TerrainGrid", grid_}};
  }

 private:
  /// Makes the atlas at least this large, with the terrain's land in it.
  void fitAtlas(const scene::Terrain& terrain, ivec2 size);
  void upload(gl::Rect rect, std::span<const scene::TerrainNode> nodes);

  std::weak_ptr<const scene::Land> land_;  ///< That which is in the atlas.
  gl::Texture atlas_;
  vec4 nodeAtZero_{0};  ///< A texel stands for this node, plus its value times the next.
  vec4 nodeAtUnit_{1};
  gl::Texture table_;
  gl::Buffer grid_{"terrain grid"};
};

}  // namespace thaw::render
