#pragma once

#include "gl/pass.hpp"

namespace thaw::gl {

/// Runs the program in use, which includes common/per_pixel.glsl, once for each pixel of `rect`.
inline void dispatchOver(Pass& pass, Rect rect) {
  pass.set("uFirstPixel", rect.origin).dispatch((rect.size.x + 15) / 16, (rect.size.y + 7) / 8);
}

}  // namespace thaw::gl
