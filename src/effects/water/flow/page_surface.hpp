#pragma once

#include "effects/water/flow/page.hpp"

namespace thaw::water {

#include "effects/water/flow/texture_constants.glsl"

inline constexpr int kFlowBlocksAcross = kFlowPageSide / kFlowBlockSide;

/// The pages round one place, row by row. Any of them may be null, even the one in the middle.
using PagesAround = std::array<const FlowPage*, 9>;

/// Where one slot's texels go. shaders/effects/water/flow/textures.glsl says what they hold.
struct SlotTexels {
  static constexpr std::uint32_t kStill = 0x80808080U;
  static constexpr std::uint32_t kDry = 0x80000000U;

  float* levels;
  std::uint32_t* motion;
  std::uint32_t* water;
  int stride;
};

/// What a square of kFlowBlockSide cells holds, from the middle of its first cell to the middle of the next block's.
struct BlockSummary {
  vec2 levels{INFINITY, -INFINITY};  ///< The least and the greatest of the wet cells'.
  bool own = false;                  ///< It has water that is no basin's.
  bool moves = false;                ///< Its water moves or has foam.
};
using PageSummary = std::array<BlockSummary, std::size_t{kFlowBlocksAcross} * kFlowBlocksAcross>;

/// Turns a page's cells into the smooth surface that is drawn.
PageSummary writePageSurface(const PagesAround& pages, const SlotTexels& texels);

/// Whether a page's own water is drawn a little way over its edge, into the place on this side of it.
bool reachesBeyond(const FlowPage& page, ivec2 side);

}  // namespace thaw::water
