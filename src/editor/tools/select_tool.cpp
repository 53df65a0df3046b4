#include "editor/tools/select_tool.hpp"

#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"

namespace thaw::editor {
namespace {

constexpr float kSnapDegrees = 15;
constexpr float kScaleStepsAUnit = 20;
/// A click that slips by fewer pixels than this only selects.
constexpr float kSlip = 3;
/// Scenery whose underside is within this many metres of the terrain counts as standing on it.
constexpr float kOnLand = 0.3F;

}  // namespace

std::optional<Gizmo> SelectTool::gizmo(Document& document) const {
  const scene::Object* object = selection_ ? document.scene().find(*selection_) : nullptr;
  if (object == nullptr) return {};
  return Gizmo(document.scene(), *object, specAsItStands(document, *object), document.camera());
}

void SelectTool::press(Document& document, const Pointer& pointer) {
  if (const std::optional<Gizmo> shown = gizmo(document)) {
    if (const Gizmo::Handle* handle = shown->handleUnder(pointer)) return grab(document, pointer, handle, {});
  }
  selection_.reset();
  const std::optional<scene::Hit> hit = document.scene().pick(pointer.ray, true);
  if (!hit || hit->kind != scene::Hit::Kind::Object) return;
  selection_ = hit->object;
  grab(document, pointer, nullptr, hit->point);
}

void SelectTool::grab(Document& document, const Pointer& pointer, const Gizmo::Handle* handle, vec3 point) {
  const scene::Scene& scene = document.scene();
  const scene::Object& object = *scene.find(*selection_);
  scene::ObjectSpec start = specAsItStands(document, object);
  const Gizmo shown(scene, object, start, document.camera());
  const bool loose = roleOf(object) == Role::Loose;
  // A model that is the character is carried, so that putting it in its place leaves no track.
  const bool pulled = handle == nullptr && loose && (!heldPoint(object.spec) || object.spec.falls) &&
                      !(start.character && !start.model.empty());
  if (pulled) start = settled(object);
  if (handle != nullptr && handle->kind == Gizmo::Handle::Kind::Move && handle->axis == 1)
    start = heldInPlace(object, start);
  const vec3 foot = footOf(object.bounds());
  grab_ = Grab{.id = object.id,
               .from = pointer,
               .gizmo = shown,
               .handle = handle != nullptr ? std::optional(*handle) : std::nullopt,
               .point = point,
               .start = start,
               .snapper = Snapper(scene, object, start.origin.value_or(shown.pivot()), shown.frame()),
               .loose = loose,
               .pulled = pulled,
               .keepsToLand = start.origin && std::abs(foot.y - scene.terrain().height(xz(foot))) < kOnLand};
}

std::optional<scene::ObjectSpec> SelectTool::byHandle(const Grab& grab, const Pointer& pointer, bool snap) {
  const Gizmo& gizmo = grab.gizmo;
  const int axis = grab.handle->axis;
  if (grab.handle->kind == Gizmo::Handle::Kind::Move) {
    const std::optional<float> metres = gizmo.metresAlong(axis, grab.from, pointer);
    if (!metres) return {};
    const vec3 offset = gizmo.frame()[axis] * *metres;
    return shifted(grab.start, snap ? grab.snapper.snapped(offset, {axis == 0, axis == 1, axis == 2}) : offset);
  }
  if (grab.handle->kind == Gizmo::Handle::Kind::Turn) {
    const std::optional<float> degrees = gizmo.degreesAbout(axis, grab.from, pointer);
    if (!degrees) return {};
    const float was = grab.start.rotation[axis];
    const float step = snap ? kSnapDegrees : 1;
    return turnedAbout(grab.start, gizmo.pivot(), axis, std::round((was + *degrees) / step) * step - was);
  }
  const float factor = gizmo.scaleFactor(grab.from, pointer);
  return scaledAbout(grab.start, gizmo.pivot(), snap ? rounded(factor, kScaleStepsAUnit) : factor);
}

scene::ObjectSpec SelectTool::byBody(const Grab& grab, const scene::Scene& scene, vec3 offset, bool snap) {
  const vec2 was = xz(grab.gizmo.pivot());
  offset.y = grab.keepsToLand ? scene.terrain().height(was + xz(offset)) - scene.terrain().height(was) : 0;
  return shifted(grab.start, snap && grab.start.origin ? grab.snapper.snapped(offset, {true, false, true}) : offset);
}

void SelectTool::move(Document& document, const Pointer& pointer) {
  if (!grab_ || document.scene().find(grab_->id) == nullptr) return;
  Grab& grab = *grab_;
  grab.moved |= glm::distance(pointer.point, grab.from.point) >= kSlip;
  if (!grab.moved) return;
  const bool snap = snaps != pointer.ctrl;
  std::optional<scene::ObjectSpec> spec;
  if (grab.handle) {
    spec = byHandle(grab, pointer, snap);
  } else if (const std::optional<vec3> point = onPlane(pointer.ray, grab.point, {0, 1, 0})) {
    if (grab.pulled) return document.drag(grab.id, placeOf(grab.start) + xz(*point - grab.point));
    spec = byBody(grab, document.scene(), *point - grab.point, snap);
  }
  if (!spec || spec == grab.carried) return;
  grab.carried = spec;
  // A loose object is scenery while it is carried, so that it neither falls nor leaves a track.
  if (grab.loose) {
    spec->fixed = true;
    spec->falls = false;
    spec->speed = 0;
  }
  document.put(*spec, grab.id);
}

void SelectTool::release(Document& document) {
  const std::optional<Grab> grab = std::exchange(grab_, {});
  const scene::Object* object = grab ? document.scene().find(grab->id) : nullptr;
  if (object == nullptr || !grab->moved) return;
  if (grab->pulled) document.put(settled(*object), grab->id);
  if (grab->loose && grab->carried) document.put(*grab->carried, grab->id);
}

}  // namespace thaw::editor
