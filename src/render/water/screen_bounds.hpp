#pragma once

#include "render/view.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// Where a picture shows one body of water, whose surface stays within `lift` of its level.
struct ScreenBounds {
  gl::Rect pixels;     ///< Holds all of the body that shows; empty if none does.
  bool above = true;   ///< Some of the picture may start in the air.
  bool below = false;  ///< Some of it may start under water.

  ScreenBounds() = default;
  ScreenBounds(const View& view, const scene::WaterBody& body, const Outline& outline, float lift);
  [[nodiscard]] int area() const { return pixels.size.x * pixels.size.y; }
};

/// Holds the part of a box that is in front of the near plane, in clip space.
Box clipBoundsOf(const View& view, const Box& box);

/// The least rectangle that holds two, either of which may be empty.
gl::Rect united(gl::Rect a, gl::Rect b);

/// `rect` with `margin` added all round, cut to a picture of `size`.
gl::Rect grown(gl::Rect rect, int margin, ivec2 size);

}  // namespace thaw::render
