#pragma once

#include <optional>

#include "io/bytes.hpp"
#include "io/heightmap.hpp"
#include "io/image.hpp"

/// One decoder for each library. They give 8-bit sRGB with straight alpha, and throw BadInput.
namespace thaw::io::image {

inline constexpr std::size_t kLimitMib = 1100;

/// PNG, JPEG, BMP, TGA, GIF, PSD, PPM and PGM.
Image decodeWithStb(std::string_view bytes);
Image decodeWebp(std::string_view bytes);
/// It turns the image upright itself.
Image decodeTiff(std::string_view bytes);
Image decodeExr(std::string_view bytes);

/// The same libraries, for heightmaps.
Heights decodeHeightsWithStb(std::string_view bytes);
Heights decodeTiffHeights(std::string_view bytes);
Heights decodeExrHeights(std::string_view bytes);
Heights decodeRawHeights(std::string_view bytes);

/// These give linear RGBA floats instead.
FloatImage decodeExrFloats(std::string_view bytes);
FloatImage decodeRadianceHdr(std::string_view bytes);
/// Whichever of those two the bytes are for, or nothing for another format.
std::optional<FloatImage> decodeHighRange(std::string_view bytes);

/// Throws BadInput for a size that is empty or past the limit.
void checkSize(std::int64_t width, std::int64_t height, int limit = kMaxImageSide);

/// The orientation in the Exif data of a JPEG, PNG or WebP file, from 1 to 8. It is 1, upright, if there is none.
int exifOrientation(std::string_view bytes);

/// Turns and mirrors an image that was stored in one of the eight orientations of Exif and TIFF.
Image upright(Image image, int orientation);

}  // namespace thaw::io::image
