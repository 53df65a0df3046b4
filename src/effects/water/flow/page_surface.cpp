#include "effects/water/flow/page_surface.hpp"

#include <algorithm>
#include <cmath>

#include "base/simd.hpp"

namespace thaw::water {
namespace {

constexpr int kApron = 2;
constexpr int kPatchSide = kFlowPageSide + 2 * kApron;
constexpr int kPatchCells = kPatchSide * kPatchSide;
/// The cells of the slot's rows. The first and the last of each row are worked out too, and not used.
constexpr int kFirstInner = kPatchSide;
constexpr int kInnerCells = kPatchSide * kFlowSlotSide;
/// Water starts to show at kFilmDepth, and covers the ground at this depth.
constexpr float kCoveringDepth = 0.004F;
/// The bed of a place that has no page.
constexpr float kUnknownBed = 1e6F;

/// A page's cells with their apron, and room to read one past either end.
struct PatchArray {
  std::array<float, kPatchCells + 2> values{};

  float& operator[](int i) { return values[i + 1]; }
  float operator[](int i) const { return values[i + 1]; }
};

struct Patch {
  PatchArray bed, depth, velocityX, velocityZ, foam, frozen;
  PatchArray joinedLevel;  ///< The basin's level in a joined cell, and kUnknownBed in any other.
};

void gatherPatch(const PagesAround& pages, Patch& patch) {
  struct Span {
    int from, to, count;
  };
  constexpr std::array<Span, 3> kSpans{
      {{kFlowPageSide - kApron, 0, kApron}, {0, kApron, kFlowPageSide}, {0, kApron + kFlowPageSide, kApron}}};
  patch.bed.values.fill(kUnknownBed);
  patch.joinedLevel.values.fill(kUnknownBed);
  for (int side = 0; side < 9; ++side) {
    const FlowPage* page = pages[side];
    if (page == nullptr) continue;
    const Span across = kSpans[side % 3];
    const Span down = kSpans[side / 3];
    for (int row = 0; row < down.count; ++row) {
      const int from = (down.from + row) * kFlowPageSide + across.from;
      const int to = (down.to + row) * kPatchSide + across.to;
      const auto copy = [&](const FlowCells& cells, PatchArray& into) {
        std::copy_n(&cells[from], across.count, &into[to]);
      };
      copy(page->ground.bed, patch.bed);
      copy(page->water->depth, patch.depth);
      copy(page->water->velocityX, patch.velocityX);
      copy(page->water->velocityZ, patch.velocityZ);
      copy(page->water->foam, patch.foam);
      if (page->frozen) copy(*page->frozen, patch.frozen);
      for (const FlowShore& shore : page->ground.shores) {
        for (int x = 0; x < across.count; ++x)
          patch.joinedLevel[to + x] = shore.joinsAt[from + x] < shore.level ? shore.level : patch.joinedLevel[to + x];
      }
    }
  }
}

/// The 1-2-1 blur of the cells round one.
float blurredAt(const PatchArray& values, int i) {
  const auto row = [&](int middle) { return values[middle - 1] + 2 * values[middle] + values[middle + 1]; };
  return (row(i - kPatchSide) + 2 * row(i) + row(i + kPatchSide)) / 16;
}

std::uint32_t byteOf(float share) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative, and std::lround does not vectorise.
  return static_cast<std::uint32_t>(static_cast<int>(std::min(std::max(share, 0.0F), 1.0F) * 255 + 0.5F));
}

std::uint32_t signedByteOf(float share) { return byteOf((128 + 127 * share) / 255); }

std::uint32_t signedRootOf(float share) { return signedByteOf(std::copysign(std::sqrt(std::abs(share)), share)); }

/// The slot's texels, in rows of kPatchSide.
struct PatchTexels {
  std::array<float, kInnerCells> levels;
  std::array<std::uint32_t, kInnerCells> motion, water;
};

THAW_WIDE_SIMD void encodePatch(const Patch& __restrict patch, PatchTexels& __restrict texels) {
  constexpr float kTrustedDepth = 0.05F;  // A film on the bank has little say in the level there.
  constexpr float kOverGround = 0.002F;
  constexpr float kUnderGround = 0.03F;
  PatchArray level, wet, own, weight, weighted;
  for (int i = 0; i < kPatchCells; ++i) {
    const bool joined = patch.joinedLevel[i] < kUnknownBed;
    const float depth = patch.depth[i];
    level[i] = joined ? patch.joinedLevel[i] : patch.bed[i] + depth;
    wet[i] = joined ? 1 : std::min(std::max(depth - kFilmDepth, 0.0F) * (1 / kCoveringDepth), 1.0F);
    own[i] = joined ? 0 : wet[i];
    weight[i] = wet[i] * std::min(depth + kFilmDepth, kTrustedDepth);
    weighted[i] = weight[i] * level[i];
  }
  for (int out = 0; out < kInnerCells; ++out) {
    const int i = kFirstInner + out;
    // A dry cell takes the level of the water beside it, so that the surface meets a bank square and does not climb
    // it. Where the ground lies lower than that, the surface comes down to the ground.
    const float weights = blurredAt(weight, i);
    const float beside = blurredAt(weighted, i) / std::max(weights, 1e-12F);
    const float dry = weights > 0 ? std::min(beside, patch.bed[i] + kOverGround) : patch.bed[i] - kUnderGround;
    texels.levels[out] = wet[i] > 0 ? dry + (level[i] - dry) * wet[i] : dry;

    const auto slopeAlong = [&](int step) {
      const auto rise = [&](int from, int to) {
        const float metres = level[to] - level[from];
        return std::abs(metres) < kBrinkDrop ? metres * wet[from] * wet[to] : 0;
      };
      return (rise(i - step, i) + rise(i, i + step)) / (2 * kFlowCell * kSteepestFlow);
    };
    const float velocityX = (patch.velocityX[i - 1] + patch.velocityX[i]) / (2 * kFastestFlow);
    const float velocityZ = (patch.velocityZ[i - kPatchSide] + patch.velocityZ[i]) / (2 * kFastestFlow);
    texels.motion[out] = signedRootOf(velocityX) | signedRootOf(velocityZ) << 8U | signedRootOf(slopeAlong(1)) << 16U |
                         signedRootOf(slopeAlong(kPatchSide)) << 24U;
    const float ice = std::sqrt(std::max(patch.frozen[i], 0.0F) * (1 / kThickestFlowIce));
    texels.water[out] = byteOf(std::sqrt(std::max(patch.depth[i], 0.0F) * (1 / kDeepestFlow))) |
                        byteOf(blurredAt(wet, i)) << 8U | byteOf(blurredAt(own, i)) << 16U |
                        signedByteOf(ice > 0 ? -ice : patch.foam[i] * wet[i]) << 24U;
  }
}

/// What each column of texels holds, over the height of one row of blocks.
struct ColumnSummaries {
  std::array<float, kPatchSide> lowest, highest;
  std::array<std::uint32_t, kPatchSide> own, moves;
};

THAW_WIDE_SIMD ColumnSummaries columnsFrom(const PatchTexels& texels, int firstRow) {
  constexpr int kSlowest = 8;  // As stored: 3 cm/s.
  constexpr int kThinnestFoam = 2;
  const auto signedByte = [](std::uint32_t texel, unsigned byte) {
    return static_cast<int>(texel >> (8 * byte) & 0xFFU) - 128;
  };
  ColumnSummaries columns{};
  columns.lowest.fill(INFINITY);
  columns.highest.fill(-INFINITY);
  for (int z = 0; z <= kFlowBlockSide; ++z) {
    for (int x = 0; x < kPatchSide; ++x) {
      const int i = (firstRow + z + 1) * kPatchSide + x;
      const std::uint32_t water = texels.water[i];
      const float level = texels.levels[i];
      const bool wet = (water & 0xFF00U) != 0;
      const int speed = std::max(std::abs(signedByte(texels.motion[i], 0)), std::abs(signedByte(texels.motion[i], 1)));
      const int excess = std::max(speed - kSlowest, signedByte(water, 3) - kThinnestFoam);
      columns.lowest[x] = std::min(columns.lowest[x], wet ? level : INFINITY);
      columns.highest[x] = std::max(columns.highest[x], wet ? level : -INFINITY);
      columns.own[x] |= wet ? water & 0xFF0000U : 0;
      columns.moves[x] |= wet ? static_cast<std::uint32_t>(std::max(excess, 0)) : 0;
    }
  }
  return columns;
}

PageSummary summaryOf(const PatchTexels& texels) {
  PageSummary summary;
  for (int row = 0; row < kFlowBlocksAcross; ++row) {
    const ColumnSummaries columns = columnsFrom(texels, row * kFlowBlockSide);
    for (int across = 0; across < kFlowBlocksAcross; ++across) {
      BlockSummary& block = summary[row * kFlowBlocksAcross + across];
      const int first = kApron + across * kFlowBlockSide;
      for (int x = first; x <= first + kFlowBlockSide; ++x) {
        block.levels = {std::min(block.levels.x, columns.lowest[x]), std::max(block.levels.y, columns.highest[x])};
        block.own |= columns.own[x] != 0;
        block.moves |= columns.moves[x] != 0;
      }
    }
  }
  return summary;
}

}  // namespace

PageSummary writePageSurface(const PagesAround& pages, const SlotTexels& texels) {
  Patch patch;
  gatherPatch(pages, patch);
  PatchTexels encoded;
  encodePatch(patch, encoded);
  const PageSummary summary = summaryOf(encoded);
  float lowest = kUnknownBed;
  for (const BlockSummary& block : summary) lowest = std::min(lowest, block.levels.x);
  for (int row = 0; row < kFlowSlotSide; ++row) {
    const int from = row * kPatchSide + 1;
    const std::ptrdiff_t to = std::ptrdiff_t{row} * texels.stride;
    std::transform(&encoded.levels[from], &encoded.levels[from + kFlowSlotSide], texels.levels + to,
                   [&](float level) { return level > kUnknownBed / 2 ? lowest : level; });
    std::copy_n(&encoded.motion[from], kFlowSlotSide, texels.motion + to);
    std::copy_n(&encoded.water[from], kFlowSlotSide, texels.water + to);
  }
  return summary;
}

bool reachesBeyond(const FlowPage& page, ivec2 side) {
  const ivec2 first = glm::max(side, 0) * (kFlowPageSide - kApron);
  const ivec2 end = kFlowPageSide + glm::min(side, 0) * (kFlowPageSide - kApron);
  for (int z = first.y; z < end.y; ++z) {
    for (int x = first.x; x < end.x; ++x) {
      const int i = z * kFlowPageSide + x;
      if (page.water->depth[i] > kFilmDepth && !page.isJoined(i)) return true;
    }
  }
  return false;
}

}  // namespace thaw::water
