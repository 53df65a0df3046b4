#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "base/math.hpp"

namespace thaw::snow {

/// A coarse record of where the snow has been pressed. The prints themselves live on the GPU, and the melt and running
/// water need them on the CPU. A cell holds the share of a full press, and fades as prints do.
class Ruts {
 public:
  static constexpr int kPageSide = 32;
  static constexpr float kCell = 0.125F;
  static constexpr float kPageMetres = kPageSide * kCell;
  /// Past this many pages, which is 8,000 m², the one that was pressed longest ago is forgotten.
  static constexpr std::size_t kMostPages = 512;

  struct Page {
    std::array<float, std::size_t{kPageSide} * kPageSide> cells{};
    Region region;
    std::uint64_t changed = 0;  ///< The revision() at which it last changed,
    std::uint64_t pressed = 0;  ///< and at which it was last pressed.

    [[nodiscard]] vec2 pointOf(int index) const {
      return region.min + (vec2(index % kPageSide, index / kPageSide) + 0.5F) * kCell;
    }
  };
  using Pages = std::map<std::pair<int, int>, Page>;

  /// Presses all within `radius` of a segment. A negative strength smooths ruts away.
  void press(vec2 from, vec2 to, float radius, float strength);
  /// `halfLives` is the field's clock.
  void fadeTo(double halfLives);
  void clear();

  /// Pages are counted from the origin. Null if nothing is pressed there.
  [[nodiscard]] const Page* find(ivec2 place) const;
  /// Gives the mean press in each square of a grid, if it is not 0. A square that spans pages comes in several parts.
  void forEachSquare(vec2 corner, float side, const std::function<void(ivec2, float)>& visit) const;
  [[nodiscard]] const Pages& pages() const { return pages_; }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The revision() at which a page was last taken away.
  [[nodiscard]] std::uint64_t lastLoss() const { return lastLoss_; }

 private:
  Page& open(ivec2 place);

  Pages pages_;
  double halfLives_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t lastLoss_ = 0;
};

}  // namespace thaw::snow
