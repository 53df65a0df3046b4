#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace thaw::snow {

/// Where meltwater goes, on a coarse grid over a field: downhill from cell to cell, until it comes to an inlet, where
/// it gathers, or leaves over the field's edge. Some soaks into the ground on the way.
///
/// The paths are those of a priority flood (Barnes, Lehman and Mulla, 2014), so they cross flats and small dips.
class Runoff {
 public:
  static constexpr std::uint32_t kNoInlet = UINT32_MAX;

  /// Cells of one size, which tile a rectangle. They are numbered row by row.
  struct Grid {
    Region field;
    ivec2 size{0};

    [[nodiscard]] int count() const { return size.x * size.y; }
    [[nodiscard]] vec2 cell() const { return (field.max - field.min) / vec2(size); }
    [[nodiscard]] vec2 pointOf(int index) const {
      return field.min + (vec2(index % size.x, index / size.x) + 0.5F) * cell();
    }
    [[nodiscard]] std::optional<int> indexAt(vec2 point) const;
  };
  /// The share of a cell's water that reaches an inlet.
  struct Route {
    std::uint32_t inlet = kNoInlet;
    float share = 0;
  };

  /// `drains` marks the cells where water always ends, such as those of a lake. It also ends in up to `mostHollows`
  /// hollows: the deepest, and the nearest to `centre`. The rest overflow.
  Runoff(const Grid& grid, std::span<const float> heights, const std::vector<bool>& drains, vec2 centre,
         std::size_t mostHollows);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// The lowest cell of each hollow.
  [[nodiscard]] std::span<const int> hollows() const { return hollows_; }
  /// One for each cell, given the inlet in each. Water dwindles to 1/e in `creep` metres, which may be infinite.
  [[nodiscard]] std::vector<Route> routes(std::span<const std::uint32_t> inlets, float creep) const;

 private:
  void findHollows(std::span<const float> heights, const std::vector<bool>& drains, vec2 centre, std::size_t most);
  void flood(std::span<const float> heights, const std::vector<bool>& drains);

  Grid grid_;
  std::vector<int> hollows_;
  std::vector<int> order_;      ///< Every cell comes after the one that it drains into.
  std::vector<int> receivers_;  ///< That cell, or the cell itself at the end of a path.
};

}  // namespace thaw::snow
