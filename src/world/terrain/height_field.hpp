#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace thaw::scene {

/// Where the nodes of a height field lie. They are evenly spaced over a rectangle round the origin. In the border
/// beyond it, their spacing grows in proportion to the distance, out to the horizon. common/terrain.glsl repeats
/// cellOf().
struct GridLayout {
  vec2 half;  ///< Of the even part, in metres.
  ivec2 evenCells;
  int borderCells;
  float doubling;  ///< The spacing in the border has doubled after this many metres.
  float reach;     ///< The border ends this far from the origin. It is a power of two.

  [[nodiscard]] ivec2 cells() const { return evenCells + 2 * borderCells; }
  [[nodiscard]] vec2 spacing() const { return 2.0F * half / vec2(evenCells); }
  [[nodiscard]] vec2 cellsPerDoubling() const;
  /// A point in units of cells, with node (0, 0) at 0; and the other way round.
  [[nodiscard]] vec2 cellOf(vec2 point) const;
  [[nodiscard]] vec2 pointOf(vec2 cell) const;
};

/// Conservative bounds on the height and the slope of a part of the ground.
struct Extremes {
  float lowest = 1e30F;
  float highest = -1e30F;
  float steepest = 0;

  void add(const Extremes& other);
};

/// What the terrain stores for each node, and interpolates between them.
struct TerrainNode {
  float height;
  vec2 slope;
  /// Up to 1 it is Terrain::Sample::shore. From 1 to 2 the ground grows rugged: the grid is too coarse for its detail,
  /// and the shading adds gullies.
  float surface;
};

/// Bilinear interpolation, in a grid of `cells` whose nodes come from `nodeAt`.
TerrainNode interpolate(vec2 cell, ivec2 cells, const auto& nodeAt) {
  const ivec2 first = glm::clamp(ivec2(cell), ivec2(0), cells - 1);
  const vec2 part = glm::clamp(cell - vec2(first), 0.0F, 1.0F);
  const auto between = [](const TerrainNode& a, const TerrainNode& b, float share) {
    return TerrainNode{a.height + (b.height - a.height) * share, a.slope + (b.slope - a.slope) * share,
                       a.surface + (b.surface - a.surface) * share};
  };
  return between(between(nodeAt(first), nodeAt(first + ivec2(1, 0)), part.x),
                 between(nodeAt(first + ivec2(0, 1)), nodeAt(first + 1), part.x), part.y);
}

/// Heights on a grid, in about two bytes each. It never changes once it is made.
class HeightField {
 public:
  /// `heightOf` is called for every node, from several threads. So is `coverOf`, if there is one: it gives the snow's
  /// depth as a share of its full depth.
  using NodeFunction = std::function<float(ivec2 node, vec2 point)>;
  HeightField(const GridLayout& layout, const NodeFunction& heightOf, const NodeFunction& coverOf = {});

  [[nodiscard]] const GridLayout& layout() const { return layout_; }
  [[nodiscard]] ivec2 count() const { return count_; }
  [[nodiscard]] Region evenPart() const { return {-layout_.half, layout_.half}; }
  [[nodiscard]] vec2 spacing() const { return layout_.spacing(); }
  [[nodiscard]] vec2 pointOf(ivec2 node) const { return {placesX_[node.x], placesZ_[node.y]}; }
  [[nodiscard]] float heightAt(ivec2 node) const;
  [[nodiscard]] TerrainNode nodeAt(ivec2 node) const;
  /// All of a row's nodes, which is several times quicker than asking for each.
  [[nodiscard]] std::vector<TerrainNode> nodesOfRow(int z) const;
  [[nodiscard]] TerrainNode sample(vec2 cell) const;

  /// The grid is divided into square pages of so many cells, a power of two.
  [[nodiscard]] int pageCells() const { return pageCells_; }
  [[nodiscard]] ivec2 pageCount() const { return layout_.cells() / pageCells_ + 1; }
  /// Those of each page, row by row.
  [[nodiscard]] const std::vector<Extremes>& pageExtremes() const { return pageExtremes_; }

 private:
  /// Each run of a row is stored as 16-bit steps over its own range of heights, which loses almost nothing.
  static constexpr int kRunLength = 64;
  struct Run {
    float lowest;
    float step;
  };

  void storeRow(int z, std::span<const float> heights);
  [[nodiscard]] std::vector<float> heightsOfRow(int z) const;
  [[nodiscard]] TerrainNode makeNode(ivec2 node, const auto& heightOf) const;
  void measurePages(int pageRow);

  GridLayout layout_;
  ivec2 count_;
  int runsPerRow_;
  int pageCells_;
  std::vector<float> placesX_;
  std::vector<float> placesZ_;
  std::vector<Run> runs_;
  std::vector<std::uint16_t> steps_;
  std::vector<float> cover_;  ///< It is empty where the cover is 1 throughout.
  std::vector<Extremes> pageExtremes_;
};

}  // namespace thaw::scene
