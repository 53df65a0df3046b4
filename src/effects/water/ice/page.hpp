#pragma once

#include <bitset>

#include "effects/water/flow/page.hpp"
#include "effects/water/ice/sheet.hpp"

namespace thaw::water {

/// IcePage::edge is kept within this many metres of 0.
inline constexpr float kFarFromEdge = 0.25F;

/// The bodies of water under a page.
struct IceGround {
  static constexpr std::int16_t kNoBody = -1;

  std::array<std::int16_t, kFlowPageCells> body{};  ///< The index of the one whose outline holds the cell.
  FlowCells bed{};                                  ///< World Y, within an outline.
  FlowCells shelter{};                              ///< See IceSpot.
};

/// A square of ice, on the flow's grid. It replaces the sheets there.
struct IcePage {
  ivec2 place{0};
  std::uint64_t changed = 0;  ///< The IceCover::revision() at which it last changed.
  std::uint64_t edited = 0;   ///< That at which it was opened or broken, or ice came or went at its rim.
  FlowCells thickness{};      ///< Metres.
  FlowCells age{};            ///< Days.
  FlowCells edge{};           ///< Metres to a broken edge. It is negative in the hole.

  // The rest is the simulation's own.
  IceGround ground;
  FlowCells chill{};                    ///< See IceSpot::weather().
  FlowCells heldDepth{};                ///< How deep running water was when its ice froze to the banks.
  std::bitset<kFlowPageCells> differs;  ///< The cells that no longer copy their sheet.
  Exposure weathered;                   ///< All the weather there had been, when it was last brought up to date.

  [[nodiscard]] vec2 pointOf(int index) const {
    return middleOfFlowCell(place * kFlowPageSide + ivec2(index % kFlowPageSide, index / kFlowPageSide));
  }
};

}  // namespace thaw::water
