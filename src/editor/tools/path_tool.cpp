#include "editor/tools/path_tool.hpp"

#include "editor/document/placing.hpp"
#include "editor/tools/camera_rig.hpp"
#include "world/motion/stance.hpp"

namespace thaw::editor {
namespace {

/// A drag lays points this far apart in the picture, in the pointer's tolerances, so that each can be picked later.
constexpr float kPointSpacing = 6;

std::optional<vec2> pathPointInPane(Document& document, const Pane& pane, vec2 point) {
  return project(document.camera(), pane, pathPointInWorld(document.scene(), point));
}

/// A thing with roots or a rope cannot travel, and the ground that it would travel on is not chosen by a click.
bool canTravel(const scene::Object& object) {
  return !scene::isRooted(object) && !object.isTied() && !object.spec.ground;
}

}  // namespace

vec3 pathPointInWorld(const scene::Scene& scene, vec2 point) {
  return surfaceNear(scene, atHeight(point, surfaceHeight(scene, point))).point;
}

std::vector<vec2> PathTool::points(const Document& document) const {
  if (draft_) return draft_->points;
  const scene::Object* object = selection_ ? document.scene().find(*selection_) : nullptr;
  return object != nullptr ? document.specOf(*object).path : std::vector<vec2>();
}

std::optional<std::size_t> PathTool::pointUnder(Document& document, const Pointer& pointer) const {
  const std::vector<vec2> path = points(document);
  std::optional<std::size_t> nearest;
  float least = 1.5F * pointer.tolerance();
  for (std::size_t i = 0; i < path.size(); ++i) {
    const std::optional<vec2> pixel = pathPointInPane(document, pointer.pane, path[i]);
    if (!pixel || glm::distance(*pixel, pointer.point) >= least) continue;
    least = glm::distance(*pixel, pointer.point);
    nearest = i;
  }
  return nearest;
}

std::optional<std::size_t> PathTool::stretchUnder(Document& document, const Pointer& pointer) const {
  const std::vector<vec2> path = points(document);
  const std::optional<scene::Hit> hit = pickInReach(document.scene(), pointer.ray, false);
  if (!hit) return {};
  // The path lies on the ground, so the nearest point is found there, and its distance is then taken in the picture.
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const vec2 nearest = nearestOnSegment(xz(hit->point), path[i], path[i + 1]);
    const std::optional<vec2> pixel = pathPointInPane(document, pointer.pane, nearest);
    if (pixel && glm::distance(*pixel, pointer.point) < pointer.tolerance()) return i;
  }
  return {};
}

void PathTool::press(Document& document, const Pointer& pointer) {
  const scene::Scene& scene = document.scene();
  if (const std::optional<std::size_t> point = pointUnder(document, pointer)) {
    std::vector<vec2> path = points(document);
    if (!pointer.shift) {
      draft_ = {*selection_, path, point, pointer.point};
      return;
    }
    path.erase(path.begin() + static_cast<std::ptrdiff_t>(*point));
    document.put(withPath(scene.find(*selection_)->spec, path), selection_);
    return;
  }
  const std::optional<scene::Hit> hit = pickInReach(scene, pointer.ray, true);
  if (!hit || pointer.shift) return;
  const scene::Object* object = selection_ ? scene.find(*selection_) : nullptr;
  if (hit->kind == scene::Hit::Kind::Object && canTravel(*scene.find(hit->object))) {
    object = scene.find(hit->object);
    if (std::exchange(selection_, object->id) != object->id) return;
  }
  if (object == nullptr || !canTravel(*object)) return;

  Draft draft{object->id, points(document), {}, pointer.point};
  if (const std::optional<std::size_t> stretch = stretchUnder(document, pointer)) {
    draft.held = *stretch + 1;
    draft.points.insert(draft.points.begin() + static_cast<std::ptrdiff_t>(*draft.held), xz(hit->point));
  } else {
    if (draft.points.empty()) draft.points.push_back(xz(object->bounds().centre()));
    if (hit->kind != scene::Hit::Kind::Object || hit->object != object->id) draft.points.push_back(xz(hit->point));
  }
  draft_ = std::move(draft);
}

void PathTool::move(Document& document, const Pointer& pointer) {
  if (!draft_) return;
  if (!draft_->held && glm::distance(pointer.point, draft_->lastPixel) < kPointSpacing * pointer.tolerance()) return;
  const std::optional<scene::Hit> hit = pickInReach(document.scene(), pointer.ray, false);
  if (!hit) return;
  draft_->lastPixel = pointer.point;
  (draft_->held ? draft_->points[*draft_->held] : draft_->points.emplace_back()) = xz(hit->point);
}

void PathTool::release(Document& document) {
  const std::optional<Draft> draft = std::exchange(draft_, {});
  const scene::Object* object = draft ? document.scene().find(draft->id) : nullptr;
  if (object == nullptr) return;
  const scene::ObjectSpec was = document.specOf(*object);
  scene::ObjectSpec spec = withPath(was, draft->points);
  if (was.path.empty() && !spec.path.empty()) spec.smooth = true;
  if (draft->points != was.path && spec != was) document.put(spec, draft->id);
}

}  // namespace thaw::editor
