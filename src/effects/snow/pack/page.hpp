#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "base/math.hpp"

namespace thaw::snow {

#include "effects/snow/pack/constants.glsl"

inline constexpr float kPackCell = 1.0F / kPackCellsPerMetre;
inline constexpr float kPackPageMetres = kPackPageSide * kPackCell;
inline constexpr float kPackCellArea = kPackCell * kPackCell;
/// Snow moves in whole quanta of this many metres. A float holds their sums exactly, so none is ever lost.
inline constexpr float kPackQuantum = 1.0F / kPackQuantaPerMetre;

/// Rounds towards 0, to whole quanta.
inline float inQuanta(float metres) {
  return static_cast<float>(static_cast<std::int32_t>(metres * (1 / kPackQuantum))) * kPackQuantum;
}

/// A rectangle of a page's cells, both corners included. It starts empty.
struct CellBox {
  static constexpr int kFarOff = 1000;

  static CellBox wholePage() { return {ivec2(0), ivec2(kPackPageSide - 1)}; }
  [[nodiscard]] bool empty() const { return first.x > last.x || first.y > last.y; }
  void add(const CellBox& other) {
    first = {std::min(first.x, other.first.x), std::min(first.y, other.first.y)};
    last = {std::max(last.x, other.last.x), std::max(last.y, other.last.y)};
  }
  /// The same, and the cells that touch it.
  [[nodiscard]] CellBox grown() const { return {first - 1, last + 1}; }

  ivec2 first{kFarOff};
  ivec2 last{-kFarOff};
};

/// One number for each cell along a side of a page.
using PageLine = std::array<float, kPackPageSide>;

/// One number for each cell of a page, and for a halo of one cell round it.
struct PageArray {
  /// A row is padded to a whole number of SIMD vectors.
  static constexpr int kStride = kPackPageSide + 4;
  static constexpr int kSize = kStride * (kPackPageSide + 2);

  static constexpr int indexOf(int x, int z) { return (z + 1) * kStride + x + 1; }
  float& operator[](ivec2 cell) { return values[indexOf(cell.x, cell.y)]; }
  float operator[](ivec2 cell) const { return values[indexOf(cell.x, cell.y)]; }

  std::array<float, kSize> values{};
};

void forEachCellWithHalo(auto visit) {
  for (int z = -1; z <= kPackPageSide; ++z) {
    for (int x = -1; x <= kPackPageSide; ++x) visit(ivec2(x, z));
  }
}

/// The snow of a page as it lay before anything moved it.
struct PageGround {
  PageArray top;    ///< World Y.
  PageArray depth;  ///< From there down to the soil.
  PageArray open;   ///< 1 where snow may lie, and 0 inside a wall or on water.
};

/// The steepest slopes that snow keeps, as tangents.
struct Repose {
  float loose;
  float settled;
};

/// What one step of slumping did to a page.
struct Slide {
  CellBox from;                   ///< Holds each cell whose face towards +X or +Z was crossed.
  float metres = 0;               ///< Summed over all faces.
  std::array<bool, 2> spills{};   ///< Whether snow crossed to or from the next page along X, and along Z.
  std::array<PageLine, 2> out{};  ///< If so, what that page must add to its first cells.
};

/// One step of slumping: snow crosses the faces between cells where the surface is steeper than it can stand. A page
/// has the faces of its cells towards +X and +Z, and only those in the rows of `cells` are tried.
///
/// `lift` is how far the surface lies above `ground.top`. Its halo must be filled in.
void slump(PageArray& lift, const PageGround& ground, const PageArray& open, Repose repose, const CellBox& cells,
           Slide& slide);

/// The least and the greatest of a page's lifts and 0.
vec2 rangeOfLift(const PageArray& lift);

}  // namespace thaw::snow
