#pragma once

#include "base/image.hpp"

/// Filters that ready a heightmap's samples for use. Each takes an image of one channel, at least 2 samples a side.
namespace thaw::scene {

/// Replaces each NaN by a smooth surface through the samples round it, of which there must be one.
void fillGaps(FloatImage& heights);

/// Smooths away the terraces that rounding to multiples of `step` has left, and keeps all relief that is higher.
void removeTerraces(FloatImage& heights, float step);

/// The image with `factor` times as many cells along each side. It passes through the samples, and does not overshoot
/// them at a cliff.
FloatImage enlarged(const FloatImage& heights, ivec2 factor);

}  // namespace thaw::scene
