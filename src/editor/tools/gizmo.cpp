#include "editor/tools/gizmo.hpp"

#include "editor/document/placing.hpp"
#include "editor/tools/camera_rig.hpp"

namespace thaw::editor {
namespace {

/// An arrow's length, in heights of the picture.
constexpr float kArrowOfPicture = 0.17F;
/// These are in lengths of an arrow. The middle is left free, so that a small object can still be taken hold of.
constexpr float kArrowStart = 0.25F;
constexpr float kRingRadius = 0.7F;
constexpr float kScaleReach = 1.05F;
/// The cosine to the line of sight above which an arrow is seen end on, and below which a ring is seen edge on.
constexpr float kEndOn = 0.97F;
constexpr float kEdgeOn = 0.2F;

}  // namespace

Gizmo::Gizmo(const scene::Scene& scene, const scene::Object& object, const scene::ObjectSpec& spec,
             const scene::Camera& camera)
    : camera_(camera),
      pivot_(pivotOf(scene, object, spec)),
      towardsCamera_(scene::Camera{camera.position, pivot_}.axes()[2]),
      length_(glm::dot(camera.position - pivot_, camera.axes()[2]) * 2 * std::tan(glm::radians(camera.fov) / 2) *
              kArrowOfPicture),
      turnAxes_(rotationAxes(spec)) {
  if (object.isTied() || length_ <= 0) return;
  if (spec.origin) frame_ = rotationAxes({.rotation = {0, std::remainder(spec.rotation.y, 90.0F), 0}});
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(glm::dot(frame_[axis], towardsCamera_)) > kEndOn || (axis == 1 && !spec.path.empty())) continue;
    const vec3 arrow = frame_[axis] * length_;
    handles_.push_back({Handle::Kind::Move, axis, {pivot_ + kArrowStart * arrow, pivot_ + arrow}});
  }
  const vec3 corner = pivot_ + camera.axes() * glm::normalize(vec3(-1, 1, 0)) * (kScaleReach * length_);
  handles_.push_back({Handle::Kind::Scale, 0, {corner, corner}});

  addArc(1, frame_[0], frame_[2], 4);
  if (!spec.path.empty()) return;
  // A tilt has the quarter of its ring that rises on the camera's side.
  for (const int axis : {0, 2}) {
    if (std::abs(glm::dot(turnAxes_[axis], towardsCamera_)) < kEdgeOn) continue;
    const vec3 level = axis == 0 ? glm::cross(turnAxes_[0], turnAxes_[1]) : turnAxes_[0];
    const vec3 up = glm::cross(turnAxes_[axis], level);
    addArc(axis, glm::dot(level, towardsCamera_) < 0 ? -level : level, up.y < 0 ? -up : up, 1);
  }
}

void Gizmo::addArc(int axis, vec3 from, vec3 to, int quarters) {
  constexpr int kSegmentsAQuarter = 12;
  std::vector<vec3> line;
  for (int i = 0; i <= quarters * kSegmentsAQuarter; ++i) {
    const float angle = kPi / 2 * static_cast<float>(i) / kSegmentsAQuarter;
    line.push_back(pivot_ + (from * std::cos(angle) + to * std::sin(angle)) * (kRingRadius * length_));
  }
  handles_.push_back({Handle::Kind::Turn, axis, std::move(line)});
}

const Gizmo::Handle* Gizmo::handleUnder(const Pointer& pointer) const {
  const Handle* nearest = nullptr;
  float least = pointer.tolerance();
  for (const Handle& handle : handles_) {
    // A ring gives way to the arrows that cross it.
    const float handicap = handle.kind == Handle::Kind::Turn ? pointer.tolerance() / 4 : 0;
    for (std::size_t i = 1; i < handle.line.size(); ++i) {
      const std::optional<vec2> from = project(camera_, pointer.pane, handle.line[i - 1]);
      const std::optional<vec2> to = project(camera_, pointer.pane, handle.line[i]);
      if (!from || !to) continue;
      const float distance = glm::distance(pointer.point, nearestOnSegment(pointer.point, *from, *to)) + handicap;
      if (distance >= least) continue;
      least = distance;
      nearest = &handle;
    }
  }
  return nearest;
}

std::optional<float> Gizmo::metresAlong(int axis, const Pointer& from, const Pointer& to) const {
  // The pointer moves in the plane that holds the arrow and faces the camera most squarely.
  const vec3 normal = towardsCamera_ - frame_[axis] * glm::dot(frame_[axis], towardsCamera_);
  const std::optional<vec3> start = onPlane(from.ray, pivot_, normal);
  const std::optional<vec3> end = onPlane(to.ray, pivot_, normal);
  return start && end ? std::optional(glm::dot(*end - *start, frame_[axis])) : std::nullopt;
}

std::optional<float> Gizmo::degreesAbout(int axis, const Pointer& from, const Pointer& to) const {
  const vec3 about = turnAxes_[axis];
  const bool isEdgeOn = std::abs(glm::dot(about, towardsCamera_)) < 1.5F * kEdgeOn;
  const vec3 normal = isEdgeOn ? towardsCamera_ : about;
  const std::optional<vec3> start = onPlane(from.ray, pivot_, normal);
  const std::optional<vec3> end = onPlane(to.ray, pivot_, normal);
  if (!start || !end) return {};
  // The pointer cannot circle a ring that it sees edge on, so it rolls the ring's near side along.
  if (isEdgeOn) return glm::degrees(glm::dot(*end - *start, glm::cross(about, normal)) / (kRingRadius * length_));
  const vec3 was = *start - pivot_;
  const vec3 is = *end - pivot_;
  return glm::degrees(std::atan2(glm::dot(glm::cross(was, is), about), glm::dot(was, is)));
}

float Gizmo::scaleFactor(const Pointer& from, const Pointer& to) const {
  constexpr float kLeast = 0.05F;
  const vec2 middle = project(camera_, from.pane, pivot_).value_or(from.pane.centre());
  const vec2 arm = from.point - middle;
  return std::max(glm::dot(to.point - middle, arm) / std::max(glm::dot(arm, arm), 1.0F), kLeast);
}

}  // namespace thaw::editor
