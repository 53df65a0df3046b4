#pragma once

#include "gl/pass.hpp"
#include "render/scene_state.hpp"

namespace thaw::render {

/// The cracks and scratches that loads have made in the ice. They are drawn as geometry into a mask of the picture's
/// size, so they are sharp at any distance, and a crack shows as a sheet that goes down into the ice.
class IceMarks {
 public:
  /// Draws them through the current view, which has this `size`. Returns the mask: see render/ice/marks.frag.
  const gl::Texture& draw(gl::Device& device, const scene::Scene& scene, ivec2 size);

 private:
  /// The inputs of render/ice/marks.vert.
  struct Piece {
    vec4 fromAndThickness;
    vec4 toAndHalfWidth;
    vec4 strengthsAndReaches;
  };

  static std::vector<Piece> piecesOf(const scene::Scene& scene);

  gl::Quads<Piece> pieces_{"ice marks"};
  std::optional<std::pair<std::uint64_t, std::uint64_t>>
      revisions_;  ///< Of the marks, and of the ice that they lie on.
  gl::Texture mask_;
};

}  // namespace thaw::render
