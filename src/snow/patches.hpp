#pragma once

#include "scene/terrain.hpp"
#include "snow/pages.hpp"
#include "stage/view.hpp"

namespace thaw::snow {

/// A square of the ground, drawn as a grid of kCells a side.
struct GroundPatch {
  static constexpr int kCells = 8;

  vec2 corner;
  float size;
  float marked;  ///< 1 if it may show marks.
  /// Along its -X, +X, -Z and +Z edges, only every so many vertices stand, to match a coarser neighbour.
  vec4 strides;
};

struct Tessellation {
  const scene::Terrain& terrain;
  const Pages* marks;  ///< Null where marks are not drawn.
  float edgeRadians;   ///< How large a triangle's edge may look in marked ground. Smooth ground takes longer ones.
  vec2 displacement;   ///< How far marks can move the surface down and up.
  bool refineMarks;
};

/// The patches that `view` sees, nearest first, from a quadtree. Their vertices lie on one lattice in the world, so
/// the ground does not swim as the camera moves, and their edges match.
std::vector<GroundPatch> selectPatches(const Tessellation& rules, const stage::View& view);

/// An even grid over a square round the origin, whatever the view.
std::vector<GroundPatch> uniformPatches(float side, float spacing);

}  // namespace thaw::snow
