#pragma once

#include "world/scene/scene.hpp"

namespace thaw::editor {

/// Snaps the move of one object, so that the pieces of a kit join: to the sides of its neighbours, or else to a grid.
/// The grid starts from the nearest neighbour's origin, which joins pieces whose trims overhang.
class Snapper {
 public:
  /// `anchor` is the point of the object that goes on the grid, and `frame` has the grid's axes as columns.
  Snapper(const scene::Scene& scene, const scene::Object& object, vec3 anchor, const mat3& frame);

  /// `offset`, which is in the world, snapped along those of the frame's axes that are `free`. A piece that slides up
  /// beside another, at nearly the same height, comes level with it.
  [[nodiscard]] vec3 snapped(vec3 offset, glm::bvec3 free) const;

 private:
  /// In the frame.
  struct Piece {
    Box box;
    vec3 anchor;
  };

  mat3 frame_;
  Piece own_;
  float step_;  ///< Of the grid: a power of two in metres, about a quarter of the object's length.
  std::vector<Piece> others_;
};

}  // namespace thaw::editor
