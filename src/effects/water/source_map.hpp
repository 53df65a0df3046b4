#pragma once

#include "effects/water/grid.hpp"
#include "effects/water/sources.hpp"
#include "gl/buffer_texture.hpp"
#include "gl/pass.hpp"

namespace thaw::water {

/// The height and foam that one step adds to each texel. Only the tiles that sources touch are written, and by a
/// compute pass, so that a step of the waves never switches the GPU to drawing.
class SourceMap {
 public:
  SourceMap(gl::Device& device, int resolution);

  /// Replaces the map's contents. `area` is the block `WaterArea` of `grid`.
  void write(const std::vector<Source>& sources, const Grid& grid, const gl::Buffer& area);
  [[nodiscard]] const gl::Texture& texture() const { return map_; }

 private:
  void link(const Source& source, const Grid& grid);

  gl::Device& device_;
  int tilesAcross_;
  gl::Texture map_;
  gl::BufferTexture listTexture_{"water source list"};
  std::vector<vec4> list_;   ///< Laid out as effects/water/sources.comp says.
  std::vector<int> heads_;   ///< For each tile, its last link in the list.
  std::vector<int> active_;  ///< The tiles that have a head.
};

}  // namespace thaw::water
