#pragma once

#include <string_view>
#include <vector>

#include "base/image.hpp"
#include "effects/snow/constants.hpp"

/// A brush's image says how deep it presses, 0 to 1, over a square. The first row is its front.
namespace thaw::snow {

/// The names of the built-in brushes. The first, "round", is the line brush and has no image.
std::vector<std::string_view> brushNames();

/// Throws BadInput for a name that is not known.
FloatImage builtInBrush(std::string_view name);

/// An RGBA picture presses where it is opaque if its corners are clear, and otherwise where it differs from its
/// corners: white on black and black on white both work.
FloatImage brushFromPicture(const Image& image);

}  // namespace thaw::snow
