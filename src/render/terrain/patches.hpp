#pragma once

#include "effects/snow/pages.hpp"
#include "gl/tuning.hpp"
#include "render/terrain/quadtree.hpp"
#include "render/view.hpp"

namespace thaw::scene {
class LevelSnow;
}

namespace thaw::snow {
class Drifts;
class Pack;
}  // namespace thaw::snow

namespace thaw::render {

/// A square of the ground, for the tessellation shaders. It says what the ground is like there, and
/// render/terrain/ground.tesc chooses the levels from that.
struct GroundPatch {
  vec2 corner;
  float size;
  float roughness;  ///< See render/terrain/lod.glsl.
  float marked;     ///< 1 if marks displace it, and else 0.
  /// The same for its -X, -Z, +X and +Z sides. The patches that share an edge have the same numbers for it, so beside a
  /// larger neighbour a side has that neighbour's length.
  vec4 sideLengths;
  vec4 sideRoughness;
  vec4 sideMarked;
  vec2 heights;        ///< Its terrain lies between these, with the snowpack.
  bool piled = false;  ///< Snow has been pushed, piled or dug in it.

  [[nodiscard]] Box box() const { return {atHeight(corner, heights.x), atHeight(corner + size, heights.y)}; }
};

/// How fine the ground's mesh is in one view.
struct GroundLod {
  /// The longest that a triangle's edge may be in marked ground: in metres, and for each metre from the eye.
  vec2 edge;
  const snow::Pages* marks = nullptr;       ///< Null where marks do not displace the mesh.
  float displacement = 0;                   ///< How far a full press sinks.
  float sink = 0;                           ///< How far untouched ground may lie below the terrain.
  float leastSlope = 0;                     ///< Ground that is nowhere as steep is left out.
  const scene::LevelSnow* level = nullptr;  ///< The terrain sinks by `displacement` under it.
  const snow::Drifts* drifts = nullptr;
  const snow::Pack* pack = nullptr;  ///< Null where the pack does not displace the mesh.
  /// With this, the mesh is that of the snow on a level floor, which lies within the box.
  std::optional<Box> deck;
  float melted = 0;  ///< The most that the melt has lowered the snow, which it does unevenly.

  /// Whether all of a box is so far from the eye that marks in it no longer displace the mesh.
  [[nodiscard]] bool flattensMarksIn(const Box& box, vec3 eye) const;
  /// The spacing that shows all that the marks hold.
  [[nodiscard]] float finestMarks() const { return marks != nullptr ? 1.6F * marks->levels()[0].texel : 0; }
};

/// The patches that `view` sees, nearest first. They are the leaves of a restricted quadtree: none is more than twice
/// the size of its neighbour.
std::vector<GroundPatch> selectPatches(TerrainQuadtree& terrain, const GroundLod& lod, const View& view,
                                       const gl::Tuning& tuning);

/// Patches that cover a square round the origin with an even grid, when GroundLod::edge is `spacing` metres.
std::vector<GroundPatch> uniformPatches(const TerrainQuadtree& terrain, float side, float spacing);

}  // namespace thaw::render
