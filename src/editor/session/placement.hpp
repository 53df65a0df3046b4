#pragma once

#include <algorithm>

#include "editor/tools/input.hpp"

namespace thaw::editor {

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
