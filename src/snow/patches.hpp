#pragma once

#include "snow/pages.hpp"
#include "snow/survey.hpp"
#include "stage/view.hpp"

namespace thaw::snow {

/// A square of the ground, drawn as a grid of kCells a side.
struct GroundPatch {
  static constexpr int kCells = Survey::kCells;

  vec2 corner;
  float size;
  /// Along its -X, +X, -Z and +Z edges, only every so many vertices stand, to match a coarser neighbour.
  vec4 strides;
  vec2 heights;  ///< Its terrain lies between these.
  bool marked;   ///< Marks displace it.
  bool sparse;   ///< Only every other vertex stands.
};

struct Tessellation {
  Survey& survey;
  const Pages* marks;  ///< Null where marks do not displace the mesh.
  /// How large a triangle's edge may look in marked ground. Elsewhere the mesh may stray by a tenth of that.
  float edgeRadians;
  float displacement;
  float slack = 0;       ///< How far untouched ground may lie below the terrain.
  float edgeMetres = 0;  ///< Adds to the edge, whatever the distance.
  float leastSlope = 0;  ///< Ground that is nowhere as steep is left out.
};

/// The patches that `view` sees, nearest first, from a quadtree. Their vertices lie on one lattice in the world, so
/// the ground does not swim as the camera moves, and their edges match.
std::vector<GroundPatch> selectPatches(const Tessellation& rules, const stage::View& view);

/// An even grid over a square round the origin, whatever the view.
std::vector<GroundPatch> uniformPatches(const Survey& survey, float side, float spacing);

}  // namespace thaw::snow
