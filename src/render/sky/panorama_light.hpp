#pragma once

#include "base/image.hpp"
#include "render/sky/daylight.hpp"

namespace thaw::render {

/// Splits an equirectangular image of linear light into a sun and a smooth sky. The sun is all by which the brightest
/// spot above the horizon outshines its surroundings. The image's middle lies towards -Z.
Daylight measurePanorama(const FloatImage& image);

}  // namespace thaw::render
