#pragma once

#include "world/level/snow_page.hpp"

namespace thaw::render {

/// A vertex as render/level/snow.vert reads it.
struct SnowVertex {
  vec3 position;  ///< On the level's face, under the snow.
  float share;    ///< Of the snow's full depth.
  vec2 slope;     ///< Of the untouched snow.
};

/// The mesh of the snow on a square of a level's page.
struct SnowChunk {
  static constexpr int kCells = 16;  ///< Along each side.

  /// The square starts at texel `corner` and is `side` texels wide, a power of two. If it is `marked`, all its cells
  /// are kept for marks to displace. Otherwise those that lie in one plane are merged, up to `widest` texels.
  SnowChunk(const scene::SnowPage& page, const scene::SnowGrid& grid, ivec2 corner, int side, bool marked, int widest);

  std::vector<SnowVertex> vertices;
  std::vector<std::uint32_t> indices;
  Box bounds;  ///< Of the vertices.
};

}  // namespace thaw::render
