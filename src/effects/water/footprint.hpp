#pragma once

#include "effects/water/shore.hpp"
#include "render/view.hpp"

namespace thaw::water {

/// How a view meets one body, whose surface stays within `lift` of its level.
struct Footprint {
  gl::Rect pixels;  ///< Holds all of the body that shows; empty if none does.
  bool above;       ///< Some of the picture may start in the air.
  bool below;       ///< Some of it may start under water.

  Footprint(const render::View& view, const scene::WaterBody& body, const Shore& shore, float lift);
  [[nodiscard]] int area() const { return pixels.size.x * pixels.size.y; }
};

/// `rect` with `margin` added all round, cut to a picture of `size`.
gl::Rect grown(gl::Rect rect, int margin, ivec2 size);

}  // namespace thaw::water
