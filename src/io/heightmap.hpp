#pragma once

#include "base/image.hpp"
#include "io/file.hpp"

namespace thaw::io {

inline constexpr int kMaxHeightmapSide = 8193;

/// The first channel of an image, at the full precision of its file.
struct Heights {
  FloatImage samples{.channels = 1};  ///< NaN where the file has no data.
  bool inMetres = false;              ///< They were floats or signed integers. Other samples run from 0 to 1.
  float step = 0;                     ///< What they were rounded to, if that is coarse enough to show.
  bool grey = true;                   ///< It has no colour. A TIFF or EXR file with three channels counts as coloured.
};

/// Reads a PNG, JPEG, TIFF or EXR image, or a square of 16-bit little-endian samples named .raw or .r16. Throws
/// BadInput.
Heights readHeightmap(const Path& path);

/// Whether the extension is that of a file with samples and no header.
bool isRawHeightmap(const Path& file);

}  // namespace thaw::io
