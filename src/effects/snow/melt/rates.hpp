#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace thaw::snow {

class Ruts;

/// A map of how fast each place melts, on the grid of the Drifts. Each texel holds two factors: that of shade and
/// treading, and that of the ground's unevenness, which repeats beyond the map.
class MeltRates {
 public:
  static constexpr int kSide = 512;
  static constexpr float kCell = 0.4F;
  /// Shade is worked out at every other texel.
  static constexpr int kShadeSide = kSide / 2;
  static constexpr float kShadeCell = 2 * kCell;

  /// The heights of the ground at the shade's nodes, row by row, and of whatever is highest there.
  struct Skyline {
    std::vector<float> grounds;
    std::vector<float> tops;
  };

  /// Makes the map, with its first texel at `corner`. The sun spends an equal time in each of `suns`.
  void build(vec2 corner, const Skyline& skyline, std::span<const vec3> suns);
  /// Lets the trodden snow take more than its share of what has melted since the last call. `melted` is the total.
  void wear(const Ruts& ruts, float melted);
  /// The total at that call.
  [[nodiscard]] float wornUpTo() const { return wornUpTo_; }
  [[nodiscard]] bool isWorn() const { return !wear_.empty(); }
  /// Appends each worn texel's index and wear.
  void saveWear(std::vector<float>& saved) const;
  void restoreWear(std::span<const float> saved, float melted);

  [[nodiscard]] bool empty() const { return texels_.empty(); }
  [[nodiscard]] vec2 uvOf(vec2 point) const { return ((point - corner_) / kCell + 0.5F) / float{kSide}; }
  /// Both factors are 1 while it is empty.
  [[nodiscard]] vec2 at(vec2 point, bool withWear) const;
  [[nodiscard]] std::span<const vec2> texels() const { return texels_; }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The revision() at which a row last changed.
  [[nodiscard]] std::uint64_t rowChanged(int row) const { return rowsChanged_[row]; }

 private:
  void write(int index, float wear);

  vec2 corner_{0};
  std::vector<vec2> texels_;
  std::vector<float> sunshine_;  ///< The first factor of each texel, without its wear.
  std::map<int, float> wear_;    ///< By the texel's index: the extra share that it has melted, on average so far.
  float wornUpTo_ = 0;
  std::vector<std::uint64_t> rowsChanged_;
  std::uint64_t revision_ = 0;
};

}  // namespace thaw::snow
