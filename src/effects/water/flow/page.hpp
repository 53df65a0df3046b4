#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <vector>

#include "base/math.hpp"

namespace thaw::water {

#include "effects/water/flow/constants.glsl"

inline constexpr float kFlowCell = 1.0F / kFlowCellsPerMetre;
inline constexpr float kFlowPageMetres = kFlowPageSide * kFlowCell;
inline constexpr float kFlowCellArea = kFlowCell * kFlowCell;
inline constexpr int kFlowPageCells = kFlowPageSide * kFlowPageSide;

/// One number for each cell of a page, row by row.
using FlowCells = std::array<float, kFlowPageCells>;

/// Cells and pages are counted from the origin, at which cell (0, 0) has its least corner.
inline ivec2 flowCellAt(vec2 point) { return {glm::floor(glm::clamp(point, -1e6F, 1e6F) / kFlowCell)}; }
inline vec2 middleOfFlowCell(ivec2 cell) { return (vec2(cell) + 0.5F) * kFlowCell; }
inline ivec2 flowPageOf(ivec2 cell) { return {glm::floor(vec2(cell) / float{kFlowPageSide})}; }
inline ivec2 sideOfNeighbour(int index) { return {index % 3 - 1, index / 3 - 1}; }
inline int indexInFlowPage(ivec2 cell) {
  return (cell.y & (kFlowPageSide - 1)) * kFlowPageSide + (cell.x & (kFlowPageSide - 1));
}

/// The water of a page, on a staggered grid: each velocity is that across the face towards the next cell.
struct FlowWater {
  FlowCells depth{};  ///< Metres, with the water that is frozen.
  FlowCells velocityX{};
  FlowCells velocityZ{};
  FlowCells foam{};  ///< From 0 to 1.
};

/// The part of a page that lies within one Basin's outline.
struct FlowShore {
  std::size_t basin = 0;
  /// A cell is *joined* to the basin while the basin's level is above this. It is infinite outside the outline.
  FlowCells joinsAt{};
  double held = 0;  ///< The summed depths of the joined cells, when they were last counted.
  float level = 0;  ///< The basin's, at that time.

  [[nodiscard]] double joinedDepth(const FlowCells& depth) const {
    std::array<float, kFlowPageSide> columns{};
    for (int row = 0; row < kFlowPageCells; row += kFlowPageSide) {
      for (int x = 0; x < kFlowPageSide; ++x) columns[x] += (joinsAt[row + x] < level ? 1.0F : 0.0F) * depth[row + x];
    }
    return std::accumulate(columns.begin(), columns.end(), 0.0);
  }
};

/// What the water of a page lies on.
struct FlowGround {
  FlowCells bed{};  ///< World Y.
  std::vector<FlowShore> shores;
};

/// A square of the current. `Flow` keeps one wherever there is water that is not simply a part of a basin.
struct FlowPage {
  ivec2 place{0};
  FlowGround ground;
  std::unique_ptr<FlowWater> water = std::make_unique<FlowWater>();
  /// The metres of each cell's depth that are ice, if any are. Ice floats, so it does not change the surface's height.
  std::unique_ptr<FlowCells> frozen;
  std::uint64_t changed = 0;              ///< The Flow::revision() at which it last changed.
  std::array<FlowPage*, 9> neighbours{};  ///< Row by row, with itself in the middle.

  // The rest is the solver's own.
  std::unique_ptr<FlowWater> next;  ///< What a substep writes, while the neighbours still read `water`.
  int stepsAwake = 0;               ///< It sleeps after this many more steps, unless its water moves.
  int reach = 0;                    ///< How many pages further into a basin its motion may wake.
  float signalSpeed = 0;            ///< How fast anything may travel in it, in metres a second.
  bool stepping = false;
  bool edited = false;
  bool stale = false;  ///< It waits for a new bed.

  [[nodiscard]] ivec2 cellOf(int index) const {
    return place * kFlowPageSide + ivec2(index % kFlowPageSide, index / kFlowPageSide);
  }
  [[nodiscard]] vec2 pointOf(int index) const { return middleOfFlowCell(cellOf(index)); }
  [[nodiscard]] Region region() const { return {vec2(place) * kFlowPageMetres, vec2(place + 1) * kFlowPageMetres}; }
  /// The metres of a cell's water that are not frozen.
  [[nodiscard]] float liquid(int index) const {
    return frozen ? std::max(water->depth[index] - (*frozen)[index], 0.0F) : water->depth[index];
  }
  /// Whether a cell's water is a basin's, and so is drawn and measured at the basin's level.
  [[nodiscard]] bool isJoined(int index) const {
    return std::ranges::any_of(ground.shores,
                               [&](const FlowShore& shore) { return shore.joinsAt[index] < shore.level; });
  }
};

}  // namespace thaw::water
