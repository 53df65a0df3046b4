#pragma once

#include "io/file.hpp"

/// Telling a heightmap from a picture.
namespace thaw::editor {

enum class ImageKind : std::uint8_t {
  Picture,          ///< A reference, a brush or a texture.
  LikelyPanorama,   ///< It is a Radiance file, or floats in colour that are twice as wide as they are high.
  LikelyHeightmap,  ///< It has one sign of a heightmap.
  Heightmap
};

/// Whether the extension is one that a heightmap may have.
bool mayBeHeightmap(const io::Path& file);

/// Reads the file, so call it off the UI thread. The signs of a heightmap are its name, more than 8 bits a sample, and
/// the side of 2ⁿ + 1 samples that terrain editors use.
ImageKind kindOf(const io::Path& image);

}  // namespace thaw::editor
