#pragma once

#include <algorithm>

#include "editor/tools/input.hpp"

namespace thaw::editor {

/// The largest pane of this shape, in whole pixels, in the middle of `area`.
inline Pane letterboxed(const Pane& area, vec2 shape) {
  const vec2 size = glm::max(glm::round(shape * std::min(area.size.x / shape.x, area.size.y / shape.y)), 1.0F);
  return {area.origin + glm::floor((area.size - size) / 2.0F), size};
}

/// How an image is panned and zoomed in a pane. At zoom 1 it is as high as the pane.
struct Placement {
  vec2 offset{0};  ///< From the pane's middle to the image's, in heights of the pane.
  float zoom = 1;

  /// The placement that shows the whole image.
  static Placement fitting(const Pane& pane, vec2 image) {
    return {{0, 0}, std::min(1.0F, pane.size.x / pane.size.y * image.y / image.x)};
  }

  [[nodiscard]] Pane rectIn(const Pane& pane, vec2 image) const {
    const vec2 size = image / image.y * pane.size.y * zoom;
    return {pane.centre() + offset * pane.size.y - size / 2.0F, size};
  }

  void pan(const Pane& pane, vec2 pixels) { offset += pixels / pane.size.y; }

  /// Zooms about `point`, so that what is under it stays there.
  void zoomAt(const Pane& pane, vec2 point, float factor) {
    const float next = std::clamp(zoom * factor, 0.02F, 500.0F);
    const vec2 pivot = (point - pane.centre()) / pane.size.y;
    offset = pivot + (offset - pivot) * (next / zoom);
    zoom = next;
  }
};

}  // namespace thaw::editor
