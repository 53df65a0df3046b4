#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace thaw::scene {

class Scene;
struct Object;

#include "render/level/constants.glsl"

/// What lies between a texel and its neighbour.
struct SnowEdge {
  static constexpr float kSteps = 126;

  std::uint8_t step : 7 = 0;   ///< 0 if the surface runs on unbroken. Otherwise it gives crossing().
  std::uint8_t abuts : 1 = 0;  ///< The lower snow runs into a wall. If not, it thins out under an overhang.

  [[nodiscard]] bool broken() const { return step != 0; }
  /// Where the higher surface ends, as a share of the way to the neighbour.
  [[nodiscard]] float crossing() const { return static_cast<float>(step - 1) / kSteps; }
};

/// The highest face of a level at one point.
struct SnowTexel {
  float top = kNoLevel;           ///< Its world Y.
  std::uint8_t snow = 0;          ///< See share().
  std::uint8_t shelter = 0;       ///< How much of the terrain's snow it keeps off, out of 255.
  std::array<SnowEdge, 2> edges;  ///< Towards +X and +Z.
  std::array<std::int16_t, 2> packedSlope{};

  static constexpr float kSlopeSteps = 4096;

  /// The depth of the snow on it, as a share of the full depth. It passes 1 in a bank against a wall.
  [[nodiscard]] float share() const { return static_cast<float>(snow) * (kDeepestShare / 255); }
  /// Of the snow's surface, when its full depth is SnowGrid::depth.
  [[nodiscard]] vec2 slope() const { return vec2(packedSlope[0], packedSlope[1]) / kSlopeSteps; }
};

/// A square of a level's height field. Texel (0, 0) of page (0, 0) lies half a texel along +X and +Z from the origin.
struct SnowPage {
  static constexpr int kBlockSide = 16;
  static constexpr int kBlocks = kLevelPageSide / kBlockSide;

  ivec2 place{0};
  std::vector<SnowTexel> texels;  ///< Rows of kLevelPageStride, which begin and end in the neighbouring pages.
  Box bounds;                     ///< Of the faces that carry snow. It may be empty.
  /// The least and the most SnowTexel::shelter in each block of texels, in rows of kBlocks.
  std::vector<vec2> shelters;

  /// Each coordinate runs from -1 to kLevelPageSide + 1.
  [[nodiscard]] const SnowTexel& at(ivec2 texel) const {
    return texels[(texel.y + 1) * kLevelPageStride + texel.x + 1];
  }
};

/// The sizes that all of a level's pages share, in metres.
struct SnowGrid {
  float texel = 0;
  float depth = 0;  ///< The depth of snow that the edges are shaped for.

  /// Snow thins out over this many texels from an edge.
  [[nodiscard]] float shoulder() const;
  /// The texels round a page that have a say in it.
  [[nodiscard]] int apron() const;
  /// A world X and Z in texels, with texel centres at whole numbers.
  [[nodiscard]] vec2 texelAt(vec2 point) const { return point / texel - 0.5F; }
  [[nodiscard]] vec2 pointAt(vec2 texels) const { return (texels + 0.5F) * texel; }
  /// The share of snow that is left at the very edge of a face, where the snow meets that on a face `drop` lower.
  [[nodiscard]] float shareAbove(float drop) const { return glm::clamp(1 - drop / depth, 0.0F, 1.0F); }
  bool operator==(const SnowGrid&) const = default;
};

/// One triangle of a level.
struct LevelFace {
  std::uint32_t object : 31;  ///< An index into Scene::objects().
  std::uint32_t twoSided : 1;
  std::uint32_t firstIndex;
};

/// Rasterises the faces from above, and lays snow on them. They must be all those that reach the page or its apron.
SnowPage makeSnowPage(const Scene& scene, const SnowGrid& grid, ivec2 place, std::span<const LevelFace> faces);

}  // namespace thaw::scene
