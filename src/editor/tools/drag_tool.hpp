#pragma once

#include "editor/document/document.hpp"
#include "editor/tools/input.hpp"

namespace thaw::editor {

/// The mouse over one picture of the scene.
struct Pointer {
  scene::Ray ray;
  vec2 point;  ///< In the window.
  Pane pane;
  bool ctrl = false;
  bool shift = false;

  /// How many pixels away the pointer may be from something that it is meant to be on.
  [[nodiscard]] float tolerance() const { return std::max(7.0F, 0.012F * pane.size.y); }
};

/// A tool that the left button works. All that it does between a press and a release is one undo step.
class DragTool {
 public:
  virtual ~DragTool() = default;
  virtual void press(Document& document, const Pointer& pointer) = 0;
  virtual void move(Document& document, const Pointer& pointer) = 0;
  virtual void release(Document& document) = 0;
};

/// The id of the selected object, which the tools share.
using Selected = std::optional<std::uint32_t>;

/// Near the horizon one pixel spans more ground than anyone means to reach.
inline constexpr float kToolReach = 300;

/// What a ray meets, if that is within a tool's reach.
inline std::optional<scene::Hit> pickInReach(const scene::Scene& scene, const scene::Ray& ray, bool withObjects) {
  const std::optional<scene::Hit> hit = scene.pick(ray, withObjects);
  return hit && glm::distance(hit->point, ray.origin) < kToolReach ? hit : std::nullopt;
}

/// Where a ray meets the plane through `point`, if that is not near the horizon.
inline std::optional<vec3> onPlane(const scene::Ray& ray, vec3 point, vec3 normal) {
  const float distance = glm::dot(point - ray.origin, normal) / glm::dot(ray.direction, normal);
  if (!(distance > 0 && distance < kToolReach + glm::distance(point, ray.origin))) return {};
  return ray.origin + ray.direction * distance;
}

/// The point between `from` and `to` that is nearest to `point`.
inline vec2 nearestOnSegment(vec2 point, vec2 from, vec2 to) {
  const float share = from == to ? 0 : glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
  return glm::mix(from, to, glm::clamp(share, 0.0F, 1.0F));
}

}  // namespace thaw::editor
