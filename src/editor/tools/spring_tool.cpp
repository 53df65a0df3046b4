#include "editor/tools/spring_tool.hpp"

#include <algorithm>

#include "editor/tools/camera_rig.hpp"
#include "world/files/file_fields.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::editor {
namespace {

vec2 placeForSpring(vec3 point) {
  return glm::clamp(rounded(xz(point), 100), scene::file::kPlace.min, scene::file::kPlace.max);
}

}  // namespace

SpringHandles handlesOf(Document& document, const scene::Spring& spring) {
  constexpr float kStemInDistances = 0.05F;
  constexpr float kLeastRimInDistances = 0.025F;  // The dots stay apart, however far off the spring is.
  const scene::Scene& scene = document.scene();
  const std::optional<scene::WaterColumn> water = scene.waterAt(spring.at);
  const vec3 middle = atHeight(spring.at, water ? water->level : scene.snowpack().columnAt(spring.at).top);
  const scene::Camera& camera = document.camera();
  const float distance = glm::distance(middle, camera.position);
  return {middle, middle + camera.axes()[0] * std::max(spring.radius, kLeastRimInDistances * distance),
          middle + camera.axes()[1] * (kStemInDistances * distance)};
}

std::optional<scene::Spring> SpringTool::selected(const Document& document) const {
  const std::vector<scene::Spring> springs = document.springs();
  return selection && *selection < springs.size() ? std::optional(springs[*selection]) : std::nullopt;
}

void SpringTool::edit(Document& document, const scene::Spring& spring) const {
  std::vector<scene::Spring> springs = document.springs();
  if (!selection || *selection >= springs.size()) return;
  springs[*selection] = spring;
  document.setSprings(springs);
}

void SpringTool::removeSelected(Document& document) {
  std::vector<scene::Spring> springs = document.springs();
  if (selection && *selection < springs.size())
    springs.erase(springs.begin() + static_cast<std::ptrdiff_t>(*selection));
  document.setSprings(springs);
  selection.reset();
}

void SpringTool::press(Document& document, const Pointer& pointer) {
  drag_.reset();
  grab(document, pointer);
  if (drag_) return;
  selection.reset();
  const std::optional<scene::Hit> hit = pickInReach(document.scene(), pointer.ray, false);
  if (!hit) return;
  scene::Spring spring{placeForSpring(hit->point)};
  if (pointer.shift) spring.flow = -spring.flow;
  std::vector<scene::Spring> springs = document.springs();
  springs.push_back(spring);
  document.setSprings(springs);
  selection = springs.size() - 1;
  drag_ = {Drag::Kind::Move, hit->point, pointer.point, spring};
}

void SpringTool::grab(Document& document, const Pointer& pointer) {
  const std::vector<scene::Spring> springs = document.springs();
  const std::optional<std::size_t> selectedBefore = selection;
  float nearest = 1.5F * pointer.tolerance();
  for (std::size_t i = 0; i < springs.size(); ++i) {
    const auto offer = [&](Drag::Kind kind, vec3 handle) {
      const std::optional<vec2> shown = project(document.camera(), pointer.pane, handle);
      if (!shown || glm::distance(*shown, pointer.point) >= nearest) return;
      nearest = glm::distance(*shown, pointer.point);
      selection = i;
      drag_ = {kind, handle, pointer.point, springs[i]};
    };
    const SpringHandles handles = handlesOf(document, springs[i]);
    offer(Drag::Kind::Move, handles.middle);
    if (selectedBefore != i) continue;
    offer(Drag::Kind::Radius, handles.rim);
    offer(Drag::Kind::Flow, handles.top);
  }
}

void SpringTool::move(Document& document, const Pointer& pointer) {
  if (!drag_) return;
  // A click that slips by a pixel or two only selects.
  drag_->moved |= glm::distance(pointer.point, drag_->pressed) > pointer.tolerance() / 2;
  if (!drag_->moved) return;
  if (const std::optional<scene::Spring> spring = dragged(document, pointer)) edit(document, *spring);
}

std::optional<scene::Spring> SpringTool::dragged(const Document& document, const Pointer& pointer) const {
  constexpr float kDoublingsAcrossPicture = 14;
  constexpr float kLeastFlow = 0.001F;
  constexpr float kLeastRadius = 0.05F;
  if (!drag_) return {};
  scene::Spring spring = drag_->spring;
  if (drag_->kind == Drag::Kind::Flow) {
    const float upward = (drag_->pressed.y - pointer.point.y) / pointer.pane.size.y;
    const float flow = std::max(std::abs(spring.flow), kLeastFlow) * std::exp2(upward * kDoublingsAcrossPicture);
    spring.flow = std::copysign(rounded(std::clamp(flow, kLeastFlow, scene::file::kSpringFlow.max), 1000), spring.flow);
    return spring;
  }
  if (drag_->kind == Drag::Kind::Move) {
    const std::optional<scene::Hit> hit = pickInReach(document.scene(), pointer.ray, false);
    if (hit) spring.at = placeForSpring(hit->point);
    return hit ? std::optional(spring) : std::nullopt;
  }
  // The plane faces the eye, so that the drag works from any height.
  const std::optional<vec3> reached = onPlane(pointer.ray, drag_->grabbed, drag_->grabbed - pointer.ray.origin);
  if (!reached) return {};
  const float outward = glm::dot(xz(*reached - drag_->grabbed), glm::normalize(xz(drag_->grabbed) - spring.at));
  spring.radius = std::clamp(rounded(spring.radius + outward, 100), kLeastRadius, scene::file::kRadius.max);
  return spring;
}

}  // namespace thaw::editor
