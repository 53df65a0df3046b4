#pragma once

#include <map>

#include "effects/water/flow/flow.hpp"

namespace thaw::water {

/// The ice that hangs from brinks. It is taken from the water that goes over them, and melts back into the flow.
class Icicles {
 public:
  static constexpr std::size_t kMost = 1024;
  /// An icicle is a cone whose radius is this share of its length.
  static constexpr float kSlenderness = 0.055F;

  /// One cell of a brink.
  struct Brink {
    ivec2 cell;
    vec3 lip;
    vec2 forward;  ///< The unit direction of the drop.
    vec3 foot;
    bool isEdge;  ///< It is at the side of a curtain.
  };
  struct Icicle {
    Brink brink;
    double volume = 0;  ///< Cubic metres of water.

    [[nodiscard]] float length() const;
  };
  using ByCell = std::map<std::pair<int, int>, Icicle>;

  /// Freezes some of the `volume` that went over a brink in `seconds`, and returns the rest. `frost` is in °C below 0,
  /// times seconds of weather.
  float freeze(const Brink& brink, float volume, float seconds, float frost);
  /// `thaw` is in °C above 0, times seconds of weather. An icicle whose brink has gone falls at any temperature.
  void melt(Flow& flow, float thaw);
  void add(const Icicle& icicle) { all_[{icicle.brink.cell.x, icicle.brink.cell.y}] = icicle; }
  void clear() { all_.clear(); }

  [[nodiscard]] const ByCell& all() const { return all_; }
  [[nodiscard]] double volume() const;

 private:
  ByCell all_;
  float thawOwed_ = 0;
};

}  // namespace thaw::water
