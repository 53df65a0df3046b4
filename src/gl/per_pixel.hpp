#pragma once

#include "gl/pass.hpp"

namespace thaw::gl {

/// Runs the program in use, which includes common/per_pixel.glsl, once for each pixel of `rect`.
inline void dispatchOver(Pass& pass, Rect rect) {
  pass.set("uFirstPixel", rect.origin).dispatch((rect.size.x + kPixelsPerGroup - 1) / kPixelsPerGroup, rect.size.y);
}

}  // namespace thaw::gl
