#pragma once

#include "gl/pass.hpp"

namespace thaw::stage {

/// Empties a list of common/tile_list.glsl, with room for all the tiles of `pixels`, and returns how many those are.
ivec2 emptyTileList(gl::Buffer& list, ivec2 pixels);

/// Finds the pixels of a picture on which no colour has been drawn, so that compute shaders can shade those alone. A
/// software renderer would otherwise pay for the hidden ones too. Shaders find their pixel with common/tiles.glsl.
class Tiles {
 public:
  /// A blank pixel with depth is ground. Plain ground needs less shading: see common/plain.glsl.
  enum class Kind : std::uint8_t { Ground, PlainGround, Sky };

  /// Makes an Rgba16F texture blank.
  static void blank(gl::Pass& pass, const gl::Texture& color);
  void find(gl::Pass& pass, const gl::Texture& color, const gl::Texture& depth, gl::Rect rect);
  /// Runs the program in use over the pixels of one kind, with the two textures as uColor and uDepth.
  void shade(gl::Pass& pass, Kind kind) const;

 private:
  std::array<gl::Buffer, 3> lists_{gl::Buffer("ground tiles"), gl::Buffer("plain tiles"), gl::Buffer("sky tiles")};
  const gl::Texture* color_ = nullptr;
  const gl::Texture* depth_ = nullptr;
};

}  // namespace thaw::stage
