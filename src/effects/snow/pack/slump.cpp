// The loops here run over whole arrays and have no branches, so that the compiler turns them into SIMD code.
#include <algorithm>

#include "effects/snow/pack/page.hpp"

// Where the loader can choose between two builds of a function, the one for AVX2 is twice as fast.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define THAW_WIDE_SIMD [[gnu::target_clones("avx2", "default")]]
#else
#define THAW_WIDE_SIMD
#endif

namespace thaw::snow {
namespace {

constexpr int kStride = PageArray::kStride;
constexpr int kCells = PageArray::kSize;

using glm::max;
#include "effects/snow/pack/slump.glsl"

/// Values for the cells of a PageArray, which may also be read a row before and after them.
struct Padded {
  static constexpr int kMargin = kStride + 4;
  float& operator[](int index) { return values[index + kMargin]; }
  float operator[](int index) const { return values[index + kMargin]; }
  std::array<float, kCells + 2 * kMargin> values{};
};

/// 1 for each face that one of the page's own cells has, towards the next cell along an axis.
constexpr std::array<float, kCells> ownFaces(int alongX, int alongZ) {
  std::array<float, kCells> faces{};
  for (int z = -alongZ; z < kPackPageSide; ++z) {
    for (int x = -alongX; x < kPackPageSide; ++x) faces[PageArray::indexOf(x, z)] = 1;
  }
  return faces;
}
constexpr std::array<float, kCells> kFacesAlongX = ownFaces(1, 0);
constexpr std::array<float, kCells> kFacesAlongZ = ownFaces(0, 1);

struct SlumpArrays {
  Padded lift;
  Padded depth;
  Padded height;
  Padded open;
  Padded dropX;  ///< From each cell down to the next.
  Padded dropZ;
  Padded fluxX;  ///< From each cell into the next.
  Padded fluxZ;
};

/// The metres that leave `cell` for `next`, which is negative if they go the other way.
inline float fluxAcross(const SlumpArrays& at, int cell, int next, float drop, float dropAcross, Repose steepest) {
  const float lift = at.lift[cell];
  const float nextLift = at.lift[next];
  const float depth = at.depth[cell];
  const float nextDepth = at.depth[next];
  const float from = drop > 0 ? lift : nextLift;
  const float to = drop > 0 ? nextLift : lift;
  const float flux = slumpFlux(drop, dropAcross, from > 0 ? steepest.loose : steepest.settled);
  // Settled snow slides only into a hole, so a slope that was steep to begin with stays as it is. A cell has four
  // faces, and gives each no more than a quarter of what it has.
  const float mobile = std::min(drop > 0 ? depth : nextDepth, from - std::min(to, 0.0F));
  const float most = std::max(mobile / 4, 0.0F);
  return inQuanta(std::min(std::max(flux, -most), most));
}

}  // namespace

THAW_WIDE_SIMD float slump(PageArray& lift, const PageGround& ground, const PageArray& open, Repose repose) {
  SlumpArrays at;
  const Repose steepest{repose.loose * kPackCell, repose.settled * kPackCell};

  std::ranges::copy(lift.values, &at.lift[0]);
  std::ranges::copy(ground.top.values, &at.height[0]);
  std::ranges::copy(ground.depth.values, &at.depth[0]);
  std::ranges::copy(open.values, &at.open[0]);
  for (int i = 0; i < kCells; ++i) {
    at.height[i] += at.lift[i];
    at.depth[i] += at.lift[i];
  }
  for (int i = 0; i < kCells; ++i) {
    at.dropX[i] = (at.height[i] - at.height[i + 1]) * at.open[i] * at.open[i + 1];
    at.dropZ[i] = (at.height[i] - at.height[i + kStride]) * at.open[i] * at.open[i + kStride];
  }
  for (int i = 0; i < kCells; ++i) {
    const float across = (at.dropZ[i] + at.dropZ[i + 1] + at.dropZ[i - kStride] + at.dropZ[i + 1 - kStride]) / 4;
    at.fluxX[i] = fluxAcross(at, i, i + 1, at.dropX[i], across, steepest) * kFacesAlongX[i];
  }
  for (int i = 0; i < kCells; ++i) {
    const float across = (at.dropX[i] + at.dropX[i + kStride] + at.dropX[i - 1] + at.dropX[i + kStride - 1]) / 4;
    at.fluxZ[i] = fluxAcross(at, i, i + kStride, at.dropZ[i], across, steepest) * kFacesAlongZ[i];
  }
  std::uint32_t quanta = 0;
  for (int i = 0; i < kCells; ++i) {
    at.lift[i] += at.fluxX[i - 1] - at.fluxX[i] + at.fluxZ[i - kStride] - at.fluxZ[i];
    quanta += static_cast<std::int32_t>((std::abs(at.fluxX[i]) + std::abs(at.fluxZ[i])) * (1 / kPackQuantum));
  }
  if (quanta > 0) std::copy_n(&at.lift[0], kCells, lift.values.begin());
  return static_cast<float>(quanta) * kPackQuantum;
}

}  // namespace thaw::snow
