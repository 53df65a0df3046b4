#pragma once

#include <optional>
#include <utility>

#include "effects/snow/pages.hpp"
#include "render/terrain/quadtree.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// A square of the ground, drawn as a grid of kCells a side.
struct GroundPatch {
  static constexpr int kCells = TerrainQuadtree::kCells;

  vec2 corner;
  float size;
  /// Along its -X, +X, -Z and +Z edges, only every so many vertices stand, to match a coarser neighbour.
  vec4 strides;
  vec2 heights;  ///< Its terrain lies between these.
  bool marked;   ///< Marks displace it.
  bool sparse;   ///< Only every other vertex stands.

  [[nodiscard]] Box box() const { return {atHeight(corner, heights.x), atHeight(corner + size, heights.y)}; }
};

struct Tessellation {
  TerrainQuadtree& survey;
  const snow::Pages* marks;  ///< Null where marks do not displace the mesh.
  /// How large a triangle's edge may look in marked ground. Elsewhere the mesh may stray by a tenth of that.
  float edgeRadians;
  float displacement;
  float slack = 0;       ///< How far untouched ground may lie below the terrain.
  float edgeMetres = 0;  ///< Adds to the edge, whatever the distance.
  float leastSlope = 0;  ///< Ground that is nowhere as steep is left out.
  vec2 leeway{0};        ///< It takes in what would show after a move of x metres and a turn of y radians.
};

/// The patches that `view` sees, nearest first, from a quadtree. Their vertices lie on one lattice in the world, so
/// the ground does not swim as the camera moves, and their edges match.
std::vector<GroundPatch> selectPatches(const Tessellation& rules, const View& view);

/// Of the parameters and of the marks.
using Revision = std::pair<std::uint64_t, std::uint64_t>;

/// Keeps a choice of patches for as long as the view has hardly moved.
class KeptPatches {
 public:
  /// Those that `view` sees. With no `revision` of the rules and the marks, they are chosen afresh for just that view.
  std::vector<GroundPatch> select(Tessellation rules, const View& view, std::optional<Revision> revision);

 private:
  std::vector<GroundPatch> patches_;
  std::optional<View> view_;
  std::optional<Revision> revision_;
  vec2 leeway_{0};
};

/// An even grid over a square round the origin, whatever the view.
std::vector<GroundPatch> uniformPatches(const TerrainQuadtree& survey, float side, float spacing);

}  // namespace thaw::render
