#pragma once

#include <map>
#include <memory>

#include "world/terrain/height_field.hpp"

namespace thaw::scene {

/// A height field with changes made to it. A page that is changed gets nodes of its own, which may be finer than the
/// field's, and the field stays as it is.
class TerrainPages {
 public:
  static constexpr int kMostCells = 512;
  static constexpr float kNoWater = -1e30F;

  struct Page {
    ivec2 cells;
    std::vector<TerrainNode> nodes;  ///< Row by row, with those on all four edges.

    [[nodiscard]] const TerrainNode& operator[](ivec2 node) const { return nodes[node.y * (cells.x + 1) + node.x]; }
  };
  /// A function's value at a node, and its gradient there by central differences.
  struct Measured {
    float value;
    vec2 gradient;
  };

  explicit TerrainPages(std::shared_ptr<const HeightField> field);

  /// Pages are numbered row by row.
  [[nodiscard]] std::vector<int> pagesOver(const Region& region) const;
  [[nodiscard]] Region regionOf(int index) const;
  /// The cells that give a page nodes at most `spacing` apart, or as the field has them if that is finer. They are
  /// never much closer than `finest`.
  [[nodiscard]] ivec2 cellsFor(int index, float spacing, float finest = 0) const;
  /// Gives a page nodes of its own, unless it has them. Several threads may then change different pages.
  void open(const std::map<int, ivec2>& cellsByPage);
  /// The nodes of an open page.
  [[nodiscard]] std::span<TerrainNode> nodesOf(int index) { return pages_[slots_[index]].nodes; }
  /// Where each of those nodes lies.
  [[nodiscard]] std::vector<vec2> pointsOf(int index) const;
  /// Measures a function at each of those nodes. It is given a point, and the field's height there.
  [[nodiscard]] std::vector<Measured> measure(int index, const std::function<float(vec2, float)>& function) const;
  /// Says that water stands at this level wherever a page's ground is lower.
  void flood(int index, float level) { levels_[index] = std::max(levels_[index], level); }

  /// A page's own nodes, or null.
  [[nodiscard]] const Page* find(int index) const { return slots_[index] < 0 ? nullptr : &pages_[slots_[index]]; }
  [[nodiscard]] float levelOf(int index) const { return levels_[index]; }
  [[nodiscard]] int count() const { return static_cast<int>(slots_.size()); }
  [[nodiscard]] std::size_t nodeCount() const;
  [[nodiscard]] ivec2 pageAt(vec2 point) const;
  /// The ground at a point, with the shore of its page's water.
  [[nodiscard]] TerrainNode sample(vec2 point) const;
  [[nodiscard]] Extremes extremesOf(int index) const;

 private:
  [[nodiscard]] vec2 firstCellOf(int index) const;
  /// Calls `visit` with the field's cell and the point of each node of a page, and of `margin` more on every side.
  void forEachNode(int index, int margin, const std::function<void(vec2, vec2)>& visit) const;

  std::shared_ptr<const HeightField> field_;
  std::vector<int> slots_;  ///< For each page, its place in `pages_`, or -1.
  std::vector<float> levels_;
  std::vector<Page> pages_;
};

}  // namespace thaw::scene
