#pragma once

#include <span>
#include <string>

#include "world/terrain/flood.hpp"

namespace thaw::scene {

struct WaterBody;

/// The water that stands in one hollow of the ground. Its outline is a set of the lattice's cells, which ends a cell or
/// two inside the bank. Within that, the shore is wherever the ground rises through the level.
class Lake {
 public:
  /// The snow is as deep as anywhere at this many metres from the outline.
  static constexpr float kShoreReach = 4;

  /// Fills the hollow round `centre` up to `level`, or to just under its brim if the water would run off the map.
  Lake(const HeightSamples& ground, vec2 centre, float level);

  /// True if the ground at the centre is not under the level, or lies in no hollow.
  [[nodiscard]] bool dry() const { return cells_.empty(); }
  /// True if the level is lower than was asked for.
  [[nodiscard]] bool overflows() const { return overflows_; }
  [[nodiscard]] vec2 centre() const { return centre_; }
  [[nodiscard]] float level() const { return level_; }
  /// The deepest point of its bed.
  [[nodiscard]] vec3 bottom() const { return bottom_; }
  [[nodiscard]] float depth() const { return level_ - bottom_.y; }

  [[nodiscard]] Region bounds() const { return {origin_, origin_ + vec2(size_) * spacing_}; }
  /// The number of cells across bounds().
  [[nodiscard]] ivec2 size() const { return size_; }
  /// The cells inside the outline, counted from the least corner of bounds(), and in order.
  [[nodiscard]] std::span<const Run> cells() const { return cells_; }
  /// Whether a point is inside the outline.
  [[nodiscard]] bool covers(vec2 point) const;
  /// The distance from a point to the outline: 0 inside it, and `limit` at the most.
  [[nodiscard]] float distanceTo(vec2 point, float limit) const;
  /// Terrain::Sample::shore at a point where the bare ground has this height. It is 1 where the lake changes nothing.
  [[nodiscard]] float shoreCover(vec2 point, float ground) const;

 private:
  void trace(const HeightSamples& ground, const Flood& flood);
  /// The first run of a row that does not end before `column`, or else the end of that row.
  [[nodiscard]] std::size_t runFrom(int row, int column) const;

  vec2 centre_;
  float level_;
  vec3 bottom_{0};
  bool overflows_ = false;
  vec2 origin_{0};
  vec2 spacing_;
  ivec2 size_{0};
  std::vector<Run> cells_;
  std::vector<std::size_t> rowStarts_;  ///< Indices into `cells_`, with one more for the end of the last row.
};

/// The lake on the first of `grounds` whose map holds it. They run from the finest lattice to the widest, and there is
/// at least one.
Lake lakeOn(std::span<const HeightSamples> grounds, vec2 centre, float level);

/// Gives each body with `fill` its lake, and the centre, size, level and depth of that. One that is dry, or that
/// another lake has swallowed, is taken out. Returns a notice for each that could not be filled as asked. A scene with
/// no terrain has no `grounds`.
std::vector<std::string> fillLakes(std::vector<WaterBody>& water, std::span<const HeightSamples> grounds);

}  // namespace thaw::scene
