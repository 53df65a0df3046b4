#pragma once

#include <functional>
#include <vector>

#include "base/math.hpp"

namespace thaw::scene {

/// Bare ground on an even lattice, whose outer samples lie on the edges of `map`.
struct HeightSamples {
  Region map;
  ivec2 count;
  std::function<float(ivec2)> height;

  [[nodiscard]] vec2 spacing() const { return (map.max - map.min) / vec2(count - 1); }
  [[nodiscard]] vec2 pointOf(ivec2 sample) const { return map.min + vec2(sample) * spacing(); }
  [[nodiscard]] bool holds(ivec2 sample) const {
    return sample.x >= 0 && sample.y >= 0 && sample.x < count.x && sample.y < count.y;
  }
  /// The lowest corner of the lattice's cell that holds `point`.
  [[nodiscard]] ivec2 lowestAround(vec2 point) const;
  /// Where the steepest way down from `sample` ends.
  [[nodiscard]] ivec2 bottomBelow(ivec2 sample) const;
};

/// Neighbours in one row of a lattice, from `first` to `last` inclusive.
struct Run {
  int row;
  int first;
  int last;
};

/// A scanline flood fill that can be raised in stages. It reads each height once, and only those under the water and
/// along its edge. Water passes between diagonal neighbours too, so every corner of a cell that it touches is either
/// flooded or above the level.
class Flood {
 public:
  Flood(const HeightSamples& ground, ivec2 seed);

  /// Spreads to all that is connected and lower than `level`. If the water reaches the edge of the map, it stops there
  /// and returns false, and the flood is of no further use.
  bool riseTo(float level);

  /// The flooded samples, in no order.
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  /// The dry samples beside the water that border on no other ground lower than `level`.
  [[nodiscard]] std::vector<ivec2> firmBank(float level) const;
  [[nodiscard]] ivec2 deepest() const { return deepest_.sample; }

 private:
  struct Reading {
    ivec2 sample;
    float height;
  };

  [[nodiscard]] std::size_t indexOf(ivec2 sample) const {
    return static_cast<std::size_t>(sample.y) * ground_->count.x + sample.x;
  }
  /// True if the sample is new and lower than `level`. A new one that is not joins the bank.
  bool floods(ivec2 sample, float level);

  const HeightSamples* ground_;
  std::vector<bool> seen_;
  std::vector<Reading> bank_;
  std::vector<Run> runs_;
  Reading deepest_;
};

}  // namespace thaw::scene
