// The loops here run over whole rows and have no branches, so that the compiler turns them into SIMD code. An even
// number of rows fills the widest vectors.
#include "effects/water/flow/solver.hpp"

#include <bit>

#include "base/simd.hpp"

namespace thaw::water {
namespace {

constexpr int kRow = FlowArray::kStride;

/// The first index of a row, with its halo.
constexpr int startOfRow(int z) { return FlowArray::indexOf(-FlowArray::kHalo.x, z); }

/// A guess from the bits of the float, and two steps of Newton's method. It is good to 0.002%.
inline float inverseCubeRoot(float x) {
  constexpr auto kGuessOfOne = static_cast<float>(0x54A21D2A);
  const auto bits = static_cast<float>(std::bit_cast<std::int32_t>(x));
  auto root = std::bit_cast<float>(static_cast<std::int32_t>(kGuessOfOne - bits * (1.0F / 3)));
  const float third = x * (1.0F / 3);
  root *= 4.0F / 3 - third * root * root * root;
  return root * (4.0F / 3 - third * root * root * root);
}

namespace equations {

inline float max(float a, float b) { return a > b ? a : b; }
inline float min(float a, float b) { return a < b ? a : b; }
using std::abs;
using std::sqrt;
#include "effects/water/flow/shallow_water.glsl"

inline Face faceOf(const FlowWindow& at, int cell, int next) {
  return {at.depth[cell], at.depth[next], at.floor[next] - at.floor[cell]};
}

/// The new velocity across the face from cell `i` to the one that is `ahead` of it.
inline float advance(const FlowWindow& at, int i, int ahead, int aside, const FlowArray& velocity,
                     const FlowArray& along, const FlowArray& flux, const FlowArray& fluxAlong, FlowStep step) {
  const float own = velocity[i];
  Inflow inflow{0, 0};
  inflow = withInflow(inflow, (flux[i - ahead] + flux[i]) / 2, velocity[i - ahead] - own);
  inflow = withInflow(inflow, -(flux[i] + flux[i + ahead]) / 2, velocity[i + ahead] - own);
  inflow = withInflow(inflow, (fluxAlong[i - aside] + fluxAlong[i + ahead - aside]) / 2, velocity[i - aside] - own);
  inflow = withInflow(inflow, -(fluxAlong[i] + fluxAlong[i + ahead]) / 2, velocity[i + aside] - own);
  const float meanAlong = (along[i] + along[i + ahead] + along[i - aside] + along[i + ahead - aside]) / 4;
  return nextVelocity(faceOf(at, i, i + ahead), own, meanAlong, inflow, step);
}

inline void solve(FlowWindow& at, const FlowWater& water, FlowWater& next, FlowStep step) {
  constexpr int kSide = kFlowPageSide;
  constexpr float kFoamSeconds = 2.2F;
  constexpr float kLeastFoam = 1e-4F;
  const float courant = step.seconds / kFlowCell;

  // 1. The fluxes as they were, which carry the momentum.
  for (int i = startOfRow(-3); i < startOfRow(kSide + 3); ++i) {
    at.fluxX[i] = courant * at.velocityX[i] * crossingDepth(faceOf(at, i, i + 1), at.velocityX[i]);
    at.fluxZ[i] = courant * at.velocityZ[i] * crossingDepth(faceOf(at, i, i + kRow), at.velocityZ[i]);
  }
  // 2. The new velocities.
  for (int i = startOfRow(-1); i < startOfRow(kSide + 1); ++i)
    at.nextX[i] = advance(at, i, 1, kRow, at.velocityX, at.velocityZ, at.fluxX, at.fluxZ, step);
  for (int i = startOfRow(-2); i < startOfRow(kSide + 2); ++i)
    at.nextZ[i] = advance(at, i, kRow, 1, at.velocityZ, at.velocityX, at.fluxZ, at.fluxX, step);
  // 3. The new fluxes, cut down where they would take more than a cell has.
  for (int i = startOfRow(-2); i < startOfRow(kSide + 2); ++i) {
    at.fluxX[i] = courant * at.nextX[i] * crossingDepth(faceOf(at, i, i + 1), at.nextX[i]);
    at.fluxZ[i] = courant * at.nextZ[i] * crossingDepth(faceOf(at, i, i + kRow), at.nextZ[i]);
  }
  for (int i = startOfRow(-1); i < startOfRow(kSide + 1); ++i) {
    const float outflow =
        max(at.fluxX[i], 0) + max(-at.fluxX[i - 1], 0) + max(at.fluxZ[i], 0) + max(-at.fluxZ[i - kRow], 0);
    at.share[i] = min(at.depth[i] / max(outflow, 1e-20F), 1);
  }
  for (int i = startOfRow(-2); i < startOfRow(kSide); ++i) {
    const float own = at.share[i];
    const float alongX = at.share[i + 1];
    const float alongZ = at.share[i + kRow];
    at.fluxX[i] *= at.fluxX[i] > 0 ? own : alongX;
    at.fluxZ[i] *= at.fluxZ[i] > 0 ? own : alongZ;
  }
  // 4. The new depths, and the foam that comes with the water.
  const float foamKept = 1 - step.seconds / kFoamSeconds;
  for (int z = 0; z < kSide; ++z) {
    for (int x = 0; x < kSide; ++x) {
      const int i = FlowArray::indexOf(x, z);
      const auto arriving = [&](int from, float flux) { return isBrink(faceOf(at, i, from)) ? min(flux, 0) : flux; };
      const float left = arriving(i - 1, at.fluxX[i - 1]);
      const float right = arriving(i + 1, -at.fluxX[i]);
      const float back = arriving(i - kRow, at.fluxZ[i - kRow]);
      const float front = arriving(i + kRow, -at.fluxZ[i]);
      const float depth = max(water.depth[z * kSide + x] + ((left + right) + (back + front)), 0);

      const float foam = at.foam[i];
      Inflow inflow{0, 0};
      inflow = withInflow(withInflow(inflow, left, at.foam[i - 1] - foam), right, at.foam[i + 1] - foam);
      inflow = withInflow(withInflow(inflow, back, at.foam[i - kRow] - foam), front, at.foam[i + kRow] - foam);
      const float carried = foam + inflow.momentum / max(max(depth, inflow.depth), kFilmDepth);
      const float speed = (abs(at.nextX[i - 1] + at.nextX[i]) + abs(at.nextZ[i - kRow] + at.nextZ[i])) / 2;
      const float convergence = (at.nextX[i - 1] - at.nextX[i] + at.nextZ[i - kRow] - at.nextZ[i]) / kFlowCell;
      const float shear =
          (at.nextZ[i + 1] - at.nextZ[i - 1] - at.nextX[i + kRow] + at.nextX[i - kRow]) / (2 * kFlowCell);
      const float whitened = min(carried * foamKept + whitening(speed, depth, convergence, shear) * step.seconds, 1);

      next.depth[z * kSide + x] = depth;
      next.velocityX[z * kSide + x] = at.nextX[i];
      next.velocityZ[z * kSide + x] = at.nextZ[i];
      next.foam[z * kSide + x] = whitened > kLeastFoam ? whitened : 0;
    }
  }
}

}  // namespace equations
}  // namespace

THAW_WIDE_SIMD void solveFlow(FlowWindow& __restrict window, const FlowWater& __restrict water,
                              FlowWater& __restrict next, float seconds, float friction) {
  equations::solve(window, water, next, {seconds, friction});
}

bool isBrinkBetween(const FlowWindow& window, int cell, int next) {
  return equations::isBrink(equations::faceOf(window, cell, next));
}

}  // namespace thaw::water
