#pragma once

#include "base/math.hpp"

namespace thaw::water {

/// The square of water that is simulated.
struct Grid {
  vec2 origin{0};  ///< Its corner of least X and Z.
  float side = 1;
  float depth = 1;  ///< Of the water, which slows long waves.
  int resolution = 256;
  vec2 wetFrom{0};  ///< The part that holds all the water, as shares of the side.
  vec2 wetTo{1};

  [[nodiscard]] float texel() const { return side / static_cast<float>(resolution); }
  bool operator==(const Grid&) const = default;
};

}  // namespace thaw::water
