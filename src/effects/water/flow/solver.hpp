#pragma once

#include "effects/water/flow/page.hpp"

namespace thaw::water {

/// One number for each cell of a page, and for a halo of its neighbours' cells. With the halo, a page can work out the
/// faces that it shares exactly as its neighbours do, so all pages may be stepped at once and no water is lost.
struct FlowArray {
  static constexpr ivec2 kHalo{4, 3};  ///< Three cells are needed. The fourth aligns the rows for SIMD.
  static constexpr int kStride = kFlowPageSide + 2 * kHalo.x;
  static constexpr int kMargin = 48;  ///< A loop over whole rows may read a row before them and after them.

  static constexpr int indexOf(int x, int z) { return (z + kHalo.y) * kStride + x + kHalo.x; }
  float& operator[](int index) { return values[index + kMargin]; }
  float operator[](int index) const { return values[index + kMargin]; }

  alignas(32) std::array<float, kStride*(kFlowPageSide + 2 * kHalo.y) + 2 * kMargin> values{};
};

/// What one page's step works on.
struct FlowWindow {
  /// Nothing crosses a cell that has this floor and no depth.
  static constexpr float kWall = 1e6F;

  // The caller fills these in.
  FlowArray floor;  ///< The bed, raised by the water that is frozen.
  FlowArray depth;  ///< Of the liquid.
  FlowArray velocityX;
  FlowArray velocityZ;
  FlowArray foam;

  FlowArray nextX;  ///< The velocities after the step.
  FlowArray nextZ;
  FlowArray fluxX;  ///< The metres of depth that cross each face.
  FlowArray fluxZ;
  FlowArray share;  ///< Of its outflow, that a cell has the water for.
};

/// Steps the window's page from `water` to `next`. What crosses a brink leaves its cell and enters no other.
void solveFlow(FlowWindow& window, const FlowWater& water, FlowWater& next, float seconds, float friction);

/// Whether the water that crosses a face of the window falls through the air.
bool isBrinkBetween(const FlowWindow& window, int cell, int next);

}  // namespace thaw::water
