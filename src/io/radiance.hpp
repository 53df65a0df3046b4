#pragma once

#include "base/image.hpp"
#include "io/file.hpp"

namespace thaw::io {

/// An image as linear light, in four channels of which the last is 1. Radiance HDR and EXR files keep their range, and
/// any other is read as sRGB. One that is wider than `widest` is shrunk. Every value is finite and at least 0.
/// Throws BadInput.
FloatImage readRadiance(const Path& path, int widest);

/// The image at another size, where each pixel is the mean of those that it covers.
FloatImage shrunk(const FloatImage& image, ivec2 size);

}  // namespace thaw::io
