#pragma once

#include <vector>

#include "base/math.hpp"

/// What disturbs the water. Points are world X and Z, in metres.
namespace thaw::water {

/// The oval of water that something displaces, swept along one step's motion. A thing at rest has one too. A hull is
/// taken to be the same thing as the last step's hull that ended where it starts.
struct Hull {
  vec2 from;
  vec2 to;
  vec2 halfSize;    ///< Across and along its heading.
  float heading;    ///< In radians: 0 is +Z, and a quarter turn is +X.
  float draft;      ///< The metres of water that it pushes down at its middle.
  vec2 current{0};  ///< The velocity of the water round it.
};

/// Something strikes the water.
struct Splash {
  vec2 at;
  float radius;
  float strength;  ///< 1 moves the surface by about water.wave_height.
};

/// A finger or a pointer is dragged through the water.
struct Stir {
  vec2 from;
  vec2 to;
  float radius;
  float strength;
};

/// All that touched the water in one step.
struct Touches {
  std::vector<Hull> hulls;
  std::vector<Splash> splashes;
  std::vector<Stir> stirs;

  [[nodiscard]] bool empty() const { return hulls.empty() && splashes.empty() && stirs.empty(); }
};

}  // namespace thaw::water
