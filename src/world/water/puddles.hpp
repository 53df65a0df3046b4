#pragma once

#include "base/math.hpp"

namespace thaw::scene {

class Waters;

/// Lays water down as it would lie once it had run downhill from a point and come to rest. Returns the cubic metres
/// that it found no place for nearby.
double layPuddle(Waters& waters, vec2 at, double volume);

}  // namespace thaw::scene
