// The loops here run over whole rows and have no branches, so that the compiler turns them into SIMD code.
#include <algorithm>

#include "base/simd.hpp"
#include "effects/snow/pack/page.hpp"

namespace thaw::snow {
namespace {

constexpr int kStride = PageArray::kStride;
using PageValues = std::array<float, PageArray::kSize>;

using std::abs;
#include "effects/snow/pack/slump.glsl"

/// A share of std::max() with 0, in a form that GCC does not turn into branches.
[[gnu::always_inline]] inline float aboveZero(float value, float share = 1) {
  return (value + std::abs(value)) * (share / 2);
}

/// The fall of the surface from `cell` to `next`, or 0 if either is closed.
[[gnu::always_inline]] inline float dropBetween(const PageValues& lift, const PageValues& top, const PageValues& open,
                                                int cell, int next) {
  return (top[cell] - top[next] + (lift[cell] - lift[next])) * open[cell] * open[next];
}

/// The metres that leave `cell` for `next`, which is negative if they go the other way.
[[gnu::always_inline]] inline float fluxAcross(const PageValues& lifts, const PageValues& depths, int cell, int next,
                                               float drop, float dropAcross, Repose steepest) {
  const float lift = lifts[cell];
  const float nextLift = lifts[next];
  const float depth = depths[cell];
  const float nextDepth = depths[next];
  const float from = drop > 0 ? lift : nextLift;
  const float to = drop > 0 ? nextLift : lift;
  const float flux = slumpFlux(drop, dropAcross, from > 0 ? steepest.loose : steepest.settled);
  // Settled snow slides only into a hole, so a slope that was steep to begin with stays as it is. A cell has four
  // faces, and gives each no more than a quarter of what it has.
  const float mobile = from + std::min(drop > 0 ? depth : nextDepth, aboveZero(-to));
  return std::copysign(inQuanta(std::min(flux, aboveZero(mobile, 0.25F))), drop);
}

}  // namespace

THAW_WIDE_SIMD void slump(PageArray& lift, const PageGround& ground, const PageArray& open, Repose repose,
                          const CellBox& cells, Slide& slide) {
  const int firstRow = std::max(cells.first.y, 0);
  const int lastRow = std::min(cells.last.y, kPackPageSide - 1);
  const Repose steepest{repose.loose * kPackCell, repose.settled * kPackCell};
  // Only what is written here is read, so none of these is cleared.
  PageValues dropX;
  PageValues dropZ;
  PageValues fluxX;
  PageValues fluxZ;
  const PageValues& top = ground.top.values;
  for (int z = firstRow; z <= lastRow + 1; ++z) {
    const int row = PageArray::indexOf(0, z);
    for (int x = 0; x < kPackPageSide; ++x) {
      const int i = row + x;
      dropX[i] = dropBetween(lift.values, top, open.values, i, i + 1);
      dropZ[i - kStride] = dropBetween(lift.values, top, open.values, i - kStride, i);
    }
    const int end = row + kPackPageSide;
    dropX[row - 1] = dropBetween(lift.values, top, open.values, row - 1, row);
    dropZ[end - kStride] = dropBetween(lift.values, top, open.values, end - kStride, end);
  }

  CellBox from;
  std::uint32_t quanta = 0;
  std::array<std::uint32_t, kPackPageSide> byColumn{};
  for (int z = firstRow; z <= lastRow; ++z) {
    const int row = PageArray::indexOf(0, z);
    std::uint32_t inRow = 0;
    for (int x = 0; x < kPackPageSide; ++x) {
      const int i = row + x;
      const float besideX = (dropZ[i] + dropZ[i + 1] + dropZ[i - kStride] + dropZ[i + 1 - kStride]) / 4;
      const float besideZ = (dropX[i] + dropX[i + kStride] + dropX[i - 1] + dropX[i + kStride - 1]) / 4;
      fluxX[i] = fluxAcross(lift.values, ground.depth.values, i, i + 1, dropX[i], besideX, steepest);
      fluxZ[i] = fluxAcross(lift.values, ground.depth.values, i, i + kStride, dropZ[i], besideZ, steepest);
      const auto crossed = static_cast<std::int32_t>((std::abs(fluxX[i]) + std::abs(fluxZ[i])) * (1 / kPackQuantum));
      byColumn[x] |= static_cast<std::uint32_t>(crossed);
      inRow += static_cast<std::uint32_t>(crossed);
    }
    fluxX[row - 1] = 0;
    quanta += inRow;
    if (inRow == 0) continue;
    from.first.y = std::min(from.first.y, z);
    from.last.y = z;
  }
  slide.metres = static_cast<float>(quanta) * kPackQuantum;
  if (quanta == 0) {
    slide.from = {};
    return;
  }
  from.first.x = 0;
  from.last.x = kPackPageSide - 1;
  while (byColumn[from.first.x] == 0) ++from.first.x;
  while (byColumn[from.last.x] == 0) --from.last.x;
  slide.from = from;

  std::fill_n(&fluxZ[PageArray::indexOf(0, from.first.y - 1)], kPackPageSide, 0.0F);
  slide.out[0].fill(0);
  for (int z = from.first.y; z <= from.last.y; ++z) {
    const int row = PageArray::indexOf(0, z);
    for (int x = 0; x < kPackPageSide; ++x) {
      const int i = row + x;
      lift.values[i] += fluxX[i - 1] - fluxX[i] + fluxZ[i - kStride] - fluxZ[i];
    }
    slide.out[0][z] = fluxX[row + kPackPageSide - 1];
  }
  const int after = PageArray::indexOf(0, from.last.y + 1);
  for (int x = 0; x < kPackPageSide; ++x) lift.values[after + x] += fluxZ[after + x - kStride];
  std::copy_n(&fluxZ[after - kStride], kPackPageSide, slide.out[1].begin());
}

THAW_WIDE_SIMD vec2 rangeOfLift(const PageArray& lift) {
  PageLine least{};
  PageLine greatest{};
  for (int z = 0; z < kPackPageSide; ++z) {
#pragma GCC unroll 4
    for (int x = 0; x < kPackPageSide; ++x) {
      const float value = lift.values[PageArray::indexOf(x, z)];
      least[x] = value < least[x] ? value : least[x];
      greatest[x] = value > greatest[x] ? value : greatest[x];
    }
  }
  return {std::ranges::min(least), std::ranges::max(greatest)};
}

}  // namespace thaw::snow
