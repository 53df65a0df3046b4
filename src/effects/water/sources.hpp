#pragma once

#include <optional>

#include "effects/water/params.hpp"
#include "effects/water/touches.hpp"

namespace thaw::water {

/// The tutorial's round gradient: a bell of height and foam over an oval, averaged along one step's path.
struct Source {
  vec2 from, to;
  vec2 halfSize;  ///< Across and along `forward`.
  vec2 forward;
  float height = 0;
  float foam = 0;
  bool crater = false;  ///< Rings the bell with as much water as it holds, of the other sign.
  float rings = 0;      ///< Multiplies the bell by a cosine of this many radians for each half of `halfSize`.
};

/// What one step adds to the water.
struct Sources {
  std::vector<Source> list;
  float highestWave = 0;  ///< A generous estimate of the wave that they raise, in metres.
};

/// The sources for one step's touches, on a grid whose texels are `texel` metres wide. `lastHulls` is the caller's
/// memory of the step before. It starts empty, and what floats then is taken to have long settled.
Sources sourcesFor(const Touches& touches, std::optional<std::vector<Hull>>& lastHulls, const Params& params,
                   float texel, float seconds);

}  // namespace thaw::water
