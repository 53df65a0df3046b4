#pragma once

#include "base/image.hpp"
#include "io/file.hpp"

namespace thaw::io {

/// The lowest and highest finite value of the image's channels from `first` to `last`. They are never the same.
vec2 rangeOf(const FloatImage& image, int first, int last);

/// Any image that stb_image reads, as 8-bit RGBA. Throws BadInput.
Image readImage(const Path& path);
Image decodeImage(std::string_view bytes);

/// Writes the colour of an RGBA image as an 8-bit PNG.
void writePng(const Path& path, const Image& image);
/// Writes up to three channels as a 16-bit PNG, with `range` mapped to 0 and 65535.
void writePng16(const Path& path, const FloatImage& image, vec2 range);
/// Writes 32-bit floats. One channel goes in R.
void writeExr(const Path& path, const FloatImage& image);

/// By its extension, one that readImage() takes.
bool isImageFile(const Path& file);

/// True for .exr and false for .png. Otherwise it throws BadInput, saying what is `expected`.
bool isExr(const Path& file, std::string_view expected = ".png or .exr");

}  // namespace thaw::io
