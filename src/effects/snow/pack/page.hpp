#pragma once

#include <array>
#include <memory>

#include "base/math.hpp"

namespace thaw::snow {

#include "effects/snow/pack/constants.glsl"

inline constexpr float kPackCell = 1.0F / kPackCellsPerMetre;
inline constexpr float kPackPageMetres = kPackPageSide * kPackCell;
inline constexpr float kPackCellArea = kPackCell * kPackCell;
/// Snow moves in whole quanta of this many metres. A float holds their sums exactly, so none is ever lost.
inline constexpr float kPackQuantum = 1.0F / 4096;

/// Rounds towards 0, to whole quanta.
inline float inQuanta(float metres) {
  return static_cast<float>(static_cast<std::int32_t>(metres * (1 / kPackQuantum))) * kPackQuantum;
}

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

/// One step of slumping: snow crosses each face of the page's cells where the surface is steeper than it can stand.
/// Returns the metres that crossed, summed over all faces.
///
/// `lift` is how far the surface lies above `ground.top`. What leaves the page arrives in its halo.
float slump(PageArray& lift, const PageGround& ground, const PageArray& open, Repose repose);

}  // namespace thaw::snow
