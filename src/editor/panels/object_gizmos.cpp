// What is drawn over the selected object: its corners, its gizmo and its path.
#include <algorithm>

#include "editor/panels/panels.hpp"
#include "editor/panels/pen.hpp"
#include "world/motion/route.hpp"

namespace thaw::editor {
namespace {

/// Red, green and blue for X, Y and Z, as in every 3D tool.
constexpr std::array kAxisColors{IM_COL32(240, 84, 84, 255), IM_COL32(112, 206, 76, 255), IM_COL32(64, 136, 250, 255)};
constexpr ImU32 kLit = IM_COL32(255, 226, 80, 255);

/// Brackets at the corners of its box.
void drawSelection(const Pen& pen, const scene::Object& object, const mat4& transform) {
  const Box& box = object.mesh().bounds;
  const bool rolls = object.shape->motion == scene::Shape::Motion::Rolls;
  const float radius = object.sides().x / 2;
  const auto place = [&](vec3 share) {
    if (rolls) return transformPoint(transform, box.centre()) + (2.0F * share - 1.0F) * radius;
    return transformPoint(transform, glm::mix(box.min, box.max, share));
  };
  for (int corner = 0; corner < 8; ++corner) {
    const vec3 share(corner & 1, corner >> 1 & 1, corner >> 2);
    for (int axis = 0; axis < 3; ++axis) {
      vec3 inward = share;
      inward[axis] = glm::mix(0.2F, 0.8F, share[axis]);
      pen.line(place(share), place(inward), kChanged);
    }
  }
}

/// While one handle is held, it alone is drawn.
void drawHandles(const Pen& pen, const Gizmo& gizmo, const Gizmo::Handle* held, const Gizmo::Handle* hovered) {
  using Kind = Gizmo::Handle::Kind;
  // The arrows come first in the list, and are drawn last so that they lie on top.
  std::for_each(gizmo.handles().rbegin(), gizmo.handles().rend(), [&](const Gizmo::Handle& handle) {
    if (held != nullptr && (handle.kind != held->kind || handle.axis != held->axis)) return;
    ImU32 color = handle.kind == Kind::Scale ? kLight : kAxisColors[handle.axis];
    if (held != nullptr || &handle == hovered) color = kLit;
    pen.curve(static_cast<int>(handle.line.size()) - 1, color,
              [&](float i) { return handle.line[static_cast<std::size_t>(i)]; });
    if (handle.kind == Kind::Move) pen.cap(gizmo.pivot(), handle.line.back(), 3, color, 9);
    if (handle.kind == Kind::Scale) pen.cap(gizmo.pivot(), handle.line.back(), 4, color, 8);
  });
  pen.dot(gizmo.pivot(), kLight, 2.5F);
}

/// The way that the object takes, draped over the ground.
void drawRoute(const Pen& pen, const scene::Scene& scene, const std::vector<vec2>& points,
               const scene::ObjectSpec& spec) {
  constexpr float kSegmentsAMetre = 4;
  constexpr float kMostSegments = 300;
  if (points.size() < 2) return;
  const scene::Route route(points, spec.loop, spec.smooth || spec.path.empty());
  const auto length = static_cast<float>(route.length());
  const float segments = std::clamp(std::ceil(length * kSegmentsAMetre), 1.0F, kMostSegments);
  pen.curve(static_cast<int>(segments), kChanged,
            [&](float i) { return pathPointInWorld(scene, route.at(length * i / segments)); });
}

}  // namespace

void drawObjectGizmos(PanelState& ui) {
  Session& session = ui.session;
  const scene::Object* object = session.selected();
  if (object == nullptr) return;
  Document& document = session.document();
  const Tools& tools = session.tools;
  const Pen pen(document.camera(), ui.layout.live);
  const Pointer pointer = session.controls.pointerIn(ui.layout.live, document.camera());
  const bool points = !ImGui::GetIO().WantCaptureMouse && !session.controls.movingCamera();
  const std::vector<vec2> path = tools.path.points(document);
  const mat4 shown = document.engine().shownTransform(*object);
  drawSelection(pen, *object, shown);
  drawRoute(pen, document.scene(), path, object->spec);
  if (tools.tool == Tool::Path) {
    const std::optional<std::size_t> hovered = points ? tools.path.pointUnder(document, pointer) : std::nullopt;
    for (std::size_t i = 0; i < path.size(); ++i)
      pen.dot(pathPointInWorld(document.scene(), path[i]), i == hovered ? kLit : kLight, i == 0 ? 7 : 5);
  }
  // The gizmo is where the last step left the object. A camera that is as far ahead sees it where the object is shown.
  const vec3 ahead = transformPoint(object->transform - shown, object->mesh().bounds.centre());
  const scene::Camera& camera = document.camera();
  const scene::Camera shifted{camera.position + ahead, camera.target + ahead, camera.fov};
  if (const std::optional<Gizmo> gizmo = tools.select.gizmo(document); gizmo && tools.tool == Tool::Select)
    drawHandles(Pen(shifted, ui.layout.live), *gizmo, tools.select.heldHandle(),
                points ? gizmo->handleUnder(pointer) : nullptr);
}

}  // namespace thaw::editor
