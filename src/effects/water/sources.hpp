#pragma once

#include "effects/water/grid.hpp"
#include "gl/buffer_texture.hpp"
#include "gl/pass.hpp"

namespace thaw::water {

/// A bell over an oval, averaged along this step's path.
struct Source {
  vec2 from, to;
  vec2 halfSize;  ///< Across and along `forward`.
  vec2 forward;
  float height = 0;
  float foam = 0;
  bool crater = false;  ///< Rings the bell with as much water as it holds, of the other sign.
  float rings = 0;      ///< Multiplies the bell by a cosine of this many radians for each half of `halfSize`.
};

/// The height and foam that one step adds to each texel. Only the tiles that sources touch are written, and by a
/// compute pass, so that a step of the waves never switches the GPU to drawing.
class SourceMap {
 public:
  SourceMap(gl::Device& device, const Grid& grid);

  /// Replaces the map's contents. The area must be published.
  void write(const std::vector<Source>& sources);
  [[nodiscard]] const gl::Texture& texture() const { return map_; }

 private:
  void link(const Source& source);

  gl::Device& device_;
  Grid grid_;
  int tilesAcross_;
  gl::Texture map_;
  gl::BufferTexture listTexture_{"water source list"};
  std::vector<vec4> list_;   ///< Laid out as effects/water/sources.comp says.
  std::vector<int> heads_;   ///< For each tile, its last link in the list.
  std::vector<int> active_;  ///< The tiles that have a head.
};

}  // namespace thaw::water
