#pragma once

#include <string_view>
#include <vector>

#include "io/image.hpp"

namespace thaw::snow {

/// The names of the built-in brushes.
std::vector<std::string_view> brushNames();

inline constexpr int kBrushSide = 64;  ///< In texels.

/// How deep a brush presses, 0 to 1, over the square from -1 to 1. The first row is its front. Throws BadInput.
/// An image presses where it is opaque if its edge is clear, and otherwise where it differs from its edge: white on
/// black and black on white both work. Any thread may call it, and a file is read again only once it has changed.
FloatImage brushImage(const std::string& nameOrPath);

}  // namespace thaw::snow
