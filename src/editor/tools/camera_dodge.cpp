#include "editor/tools/camera_dodge.hpp"

#include <algorithm>

#include "world/physics/solids.hpp"

namespace thaw::editor {
namespace {

constexpr float kWallClearance = 0.2F;
constexpr float kReturnSeconds = 0.3F;
constexpr float kShortestArm = 0.02F;
/// The camera rises rather than come nearer than this many heights of its subject.
constexpr float kNearestInHeights = 0.9F;
constexpr float kRaiseStep = 0.05F;  ///< Radians.
constexpr float kHighestPitch = 1.5F;

float freeLength(const physics::Solids& solids, vec3 from, vec3 to) {
  const auto hit = solids.cast(from, to, [](const physics::Solid& solid) {
    return solid.role != physics::Role::Driven && solid.role != physics::Role::Loose;
  });
  return glm::distance(from, hit ? hit->point : to);
}

/// How far from its target the camera can be. Rays to the middle and the corners of a square round it stand in for a
/// swept ball.
float roomFor(const scene::Camera& camera, const physics::Solids& solids) {
  const mat3 axes = camera.axes();
  const float wanted = glm::distance(camera.position, camera.target);
  float room = wanted;
  for (const vec2 corner : {vec2(0), vec2(1, 1), vec2(-1, 1), vec2(1, -1), vec2(-1, -1)}) {
    const vec3 end = camera.position + axes * (vec3(corner, 1) * kWallClearance);
    const float share = freeLength(solids, camera.target, end) / glm::distance(camera.target, end);
    if (share < 1) room = std::min(room, share * (wanted + kWallClearance) - kWallClearance);
  }
  return room;
}

float pitchOf(const scene::Camera& camera) { return std::asin(std::clamp(camera.axes()[2].y, -1.0F, 1.0F)); }

/// The camera, swung up round its target.
scene::Camera raisedBy(scene::Camera camera, float radians) {
  if (radians == 0) return camera;
  const mat3 axes = camera.axes();
  const vec3 back = axes[2] * std::cos(radians) + axes[1] * std::sin(radians);
  camera.position = camera.target + back * glm::distance(camera.position, camera.target);
  return camera;
}

}  // namespace

void CameraDodge::undo(scene::Camera& camera) const {
  camera.position += camera.axes()[2] * pulledIn_;
  camera = raisedBy(camera, -std::min(raised_, std::max(pitchOf(camera) + kHighestPitch, 0.0F)));
}

void CameraDodge::apply(scene::Camera& camera, const Box& subject, const physics::Solids& solids, float seconds) {
  // The target trails the subject, and so cuts corners.
  if (const float trail = glm::distance(subject.centre(), camera.target); trail > 0) {
    const vec3 way = (camera.target - subject.centre()) / trail;
    const float room = freeLength(solids, subject.centre(), camera.target + way * kWallClearance) - kWallClearance;
    const vec3 back = way * std::min(std::max(room, 0.0F) - trail, 0.0F);
    if (room < trail - 1e-3F) camera = {camera.position + back, camera.target + back, camera.fov};
  }
  const float kept = std::exp(-seconds / kReturnSeconds);
  const float wanted = glm::distance(camera.position, camera.target);
  const float enough = std::min(wanted, kNearestInHeights * subject.size().y) - 1e-3F;
  const float highest = std::max(kHighestPitch - pitchOf(camera), 0.0F);

  const float eased = raised_ < 1e-3F ? 0 : std::min(raised_ * kept, highest);
  const float before = std::min(raised_, highest);
  raised_ = eased;
  float room = roomFor(raisedBy(camera, raised_), solids);
  // The search starts from the last frame's pitch, so that the camera holds still beside a wall.
  for (int steps = 0; room < enough && before + kRaiseStep * static_cast<float>(steps) <= highest; ++steps) {
    const float raise = before + kRaiseStep * static_cast<float>(steps);
    const float there = roomFor(raisedBy(camera, raise), solids);
    if (there <= room) continue;
    room = there;
    raised_ = raise;
  }
  camera = raisedBy(camera, raised_);
  pulledIn_ = std::min(std::max(pulledIn_ * kept, wanted - room), wanted - kShortestArm);
  if (pulledIn_ < 1e-3F) pulledIn_ = 0;
  camera.position -= camera.axes()[2] * pulledIn_;
}

}  // namespace thaw::editor
