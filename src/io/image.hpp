#pragma once

#include <array>

#include "base/image.hpp"
#include "base/language.hpp"
#include "io/file.hpp"

namespace thaw::io {

/// The lowest and highest finite value of the image's channels from `first` to `last`. They are never the same.
vec2 rangeOf(const FloatImage& image, int first, int last);

/// A linear colour and its opacity as the four bytes of an sRGB pixel.
std::array<std::uint8_t, 4> encodeSrgb(vec4 linear);

/// An image of any format that isImageFile() knows, as 8-bit sRGB with straight alpha, and turned upright if the camera
/// noted its orientation. The format is told by the content. Throws BadInput.
Image readImage(const Path& path);
Image decodeImage(std::string_view bytes);

/// The bytes of an 8-bit PNG that holds an RGBA image, with its alpha.
std::string encodePng(const Image& image);
/// Writes the colour of an RGBA image as an 8-bit PNG.
void writePng(const Path& path, const Image& image);
/// Writes up to three channels as a 16-bit PNG, with `range` mapped to 0 and 65535.
void writePng16(const Path& path, const FloatImage& image, vec2 range);
/// Writes 32-bit floats. One channel goes in R.
void writeExr(const Path& path, const FloatImage& image);

/// Whether the extension is that of a format that readImage() takes.
bool isImageFile(const Path& file);

/// True for .exr and false for .png. Otherwise it throws BadInput, saying what is `expected`.
bool isExr(const Path& file, std::string_view expected = trLater(".png or .exr"));

}  // namespace thaw::io
