#pragma once

#include "world/terrain/terrain.hpp"

namespace thaw::render {

/// A quadtree over the terrain that holds each square's height range and geometric error, for choosing the ground's
/// LOD. Squares are measured when they are first asked for.
class TerrainQuadtree {
 public:
  /// The cells along a side of the grid at which a square's error is measured.
  static constexpr int kCells = 8;
  using Index = std::uint32_t;
  static constexpr Index kWhole = 0;

  struct Square : scene::Terrain::Extremes {
    vec2 corner;
    float size;
    float error = 0;  ///< How far its grid strays from the terrain.
    Index quarters = 0;
  };

  explicit TerrainQuadtree(const scene::Terrain& terrain);

  const Square& operator[](Index index) const { return squares_[index]; }
  /// The first of a square's four quarters, which follow each other along X and then Z.
  Index quartersOf(Index index);
  /// Empties the tree if it has grown large, or if the snow has lifted the ground. That invalidates every index but
  /// kWhole.
  void trim();
  /// Empties it now, because the terrain has changed.
  void clear();

 private:
  [[nodiscard]] Square measureWhole() const;
  [[nodiscard]] Square measure(vec2 corner, float size) const;

  const scene::Terrain& terrain_;
  float snowOnTop_ = terrain_.snowOnTop();
  std::vector<Square> squares_;
};

}  // namespace thaw::render
