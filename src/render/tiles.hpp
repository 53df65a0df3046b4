#pragma once

#include "gl/pass.hpp"
#include "render/checkerboard.hpp"

namespace thaw::render {

#include "common/tile_constants.glsl"

/// Lists of screen tiles, each with a mask of its pixels, so that a compute shader can shade only those pixels. A
/// software renderer would otherwise pay for the others too.
class Tiles {
 public:
  /// Empties the depth, and marks every pixel of an Rgba16F texture as not drawn: see render/blank.comp.
  static void blank(gl::Device& device, const gl::Texture& color, const gl::Texture& depth);

  explicit Tiles(const char* label) : label_(label), heads_(label) {}

  /// Fills this many `lists` with the program in use, which includes common/find_tiles.glsl.
  void find(gl::Pass& pass, gl::Rect rect, int lists = 1);
  /// Runs the program in use, which includes common/tiles.glsl, over the pixels of one list. On a
  /// checkerboard, it must store its colours with putColor().
  void shade(gl::Pass& pass, int list = 0, Checkerboard checkerboard = Checkerboard::None) const;

 private:
  const char* label_;
  gl::Buffer heads_;
  gl::Texture tiles_;  ///< Not a storage block, which llvmpipe would read lane by lane.
  int listRoom_ = 0;
};

}  // namespace thaw::render
