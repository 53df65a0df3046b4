#pragma once

#include <vector>

#include "editor/panels/theme.hpp"
#include "editor/tools/camera_rig.hpp"

namespace thaw::editor {

inline constexpr ImU32 kLight = IM_COL32(255, 255, 255, 235);
inline constexpr ImU32 kShade = IM_COL32(20, 40, 80, 120);

/// Draws lines of the world into one pane. A dark edge keeps them readable on snow.
class Pen {
 public:
  Pen(const scene::Camera& camera, const Pane& pane) : camera_(camera), pane_(pane) {}

  /// Joins `pointAt(0)` to `pointAt(segments)`, leaving out what is behind the camera.
  template <class PointAt>
  void curve(int segments, ImU32 color, PointAt pointAt) const {
    std::vector<std::optional<vec2>> points;
    for (int i = 0; i <= segments; ++i) points.push_back(project(camera_, pane_, pointAt(static_cast<float>(i))));
    ImDrawList* list = clippedList();
    for (const auto& [ink, width] : {std::pair{kShade, 2.0F}, std::pair{color, 1.0F}}) {
      for (int i = 0; i < segments; ++i) {
        const std::optional<vec2>& from = points[i];
        const std::optional<vec2>& to = points[i + 1];
        if (from && to) list->AddLine(toIm(*from), toIm(*to), ink, width * scaled(2));
      }
    }
    list->PopClipRect();
  }

  void line(vec3 from, vec3 to, ImU32 color, int segments = 1) const {
    curve(segments, color, [&](float i) { return glm::mix(from, to, i / static_cast<float>(segments)); });
  }

  /// `radius` is in pixels at scale 1.
  void dot(vec3 point, ImU32 color, float radius) const {
    const std::optional<vec2> at = project(camera_, pane_, point);
    if (!at) return;
    ImDrawList* list = clippedList();
    list->AddCircleFilled(toIm(*at), scaled(radius + 1.5F), kShade);
    list->AddCircleFilled(toIm(*at), scaled(radius), color);
    list->PopClipRect();
  }

  /// A regular polygon round `point`, with a corner that points away from `from`. Three corners make an arrow's head.
  void cap(vec3 from, vec3 point, int corners, ImU32 color, float radius) const {
    const std::optional<vec2> start = project(camera_, pane_, from);
    const std::optional<vec2> at = project(camera_, pane_, point);
    if (!start || !at) return;
    ImDrawList* list = clippedList();
    for (const auto& [ink, size] : {std::pair{kShade, radius + 2}, std::pair{color, radius}}) {
      for (int i = 0; i < corners; ++i) {
        const float angle = headingOf(*at - *start) - 2 * kPi * static_cast<float>(i) / static_cast<float>(corners);
        list->PathLineTo(toIm(*at + headingVector(angle) * scaled(size)));
      }
      list->PathFillConvex(ink);
    }
    list->PopClipRect();
  }

 private:
  /// End the drawing with PopClipRect().
  [[nodiscard]] ImDrawList* clippedList() const {
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->PushClipRect(toIm(pane_.origin), toIm(pane_.end()));
    return list;
  }

  const scene::Camera& camera_;
  const Pane& pane_;
};

}  // namespace thaw::editor
