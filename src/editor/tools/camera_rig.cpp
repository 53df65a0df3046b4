#include "editor/tools/camera_rig.hpp"

#include <algorithm>

namespace thaw::editor {
namespace {

constexpr float kRadiansPerHeight = 2.6F;
constexpr float kSteepest = kPi / 2 - 0.01F;
constexpr float kNearest = 0.25F;
constexpr float kClearance = 0.15F;
/// The camera stays within this many metres of the origin on a built-in terrain, and a scene file holds no more than
/// the second.
constexpr float kLeastRoom = 250;
constexpr float kMostRoom = 1e4F;

/// The direction of view `arm`, turned by a drag.
vec3 turned(vec3 arm, vec2 drag) {
  const float heading = headingOf(xz(arm)) - drag.x * kRadiansPerHeight;
  const float pitch =
      std::clamp(std::atan2(arm.y, glm::length(xz(arm))) - drag.y * kRadiansPerHeight, -kSteepest, kSteepest);
  return glm::length(arm) * atHeight(headingVector(heading) * std::cos(pitch), std::sin(pitch));
}

vec3 armOf(const scene::Camera& camera) {
  // Straight down has no heading of its own: it takes the one that Camera::axes() gives it.
  const vec3 arm = camera.target - camera.position;
  return glm::length(xz(arm)) > 0 ? arm : arm - vec3(0, 0, 1e-4F);
}

float slopeOf(const scene::Camera& camera) { return std::tan(glm::radians(camera.fov) / 2); }

void shift(scene::Camera& camera, vec3 offset) {
  camera.position += offset;
  camera.target += offset;
}

/// Where the camera may be.
Box roomOver(const scene::Terrain& terrain) {
  constexpr float kRoomInHalfSizes = 3;
  if (!std::holds_alternative<scene::Heightmap>(terrain.spec())) return {vec3(-kLeastRoom), vec3(kLeastRoom)};
  const Region map = terrain.land().evenPart();
  const scene::Extremes range = terrain.extremes(map.min, map.max);
  const float room = std::max(kRoomInHalfSizes * std::max(map.max.x, map.max.y), kLeastRoom);
  return {glm::max(vec3(-room, range.lowest - room, -room), -kMostRoom),
          glm::min(vec3(room, range.highest + room, room), kMostRoom)};
}

void setDistance(scene::Camera& camera, float metres, float farthest = kFarthest) {
  camera.position = camera.target + camera.axes()[2] * std::clamp(metres, kNearest, farthest);
}

}  // namespace

void orbit(scene::Camera& camera, vec2 drag) { camera.position = camera.target - turned(armOf(camera), drag); }

void lookAround(scene::Camera& camera, vec2 drag) { camera.target = camera.position + turned(armOf(camera), drag); }

void pan(scene::Camera& camera, vec2 drag) {
  shift(camera, camera.axes() * vec3(-drag.x, drag.y, 0) * (2 * slopeOf(camera) * glm::length(armOf(camera))));
}

void zoom(scene::Camera& camera, float notches, float farthest) {
  setDistance(camera, glm::length(armOf(camera)) * std::pow(0.87F, notches), farthest);
}

float farthestOver(const scene::Terrain& terrain) { return kFarthest / kLeastRoom * roomOver(terrain).max.x; }

void fly(scene::Camera& camera, vec3 metres) {
  shift(camera, camera.axes() * vec3(metres.x, 0, -metres.z) + vec3(0, metres.y, 0));
}

void frame(scene::Camera& camera, const Box& box) {
  shift(camera, box.centre() - camera.target);
  setDistance(camera, 0.7F * glm::length(box.size()) / slopeOf(camera));
}

void lookDownOn(scene::Camera& camera, const Box& box) {
  constexpr float kDip = 0.75F;  // Radians.
  const vec3 arm = atHeight(headingVector(headingOf(xz(armOf(camera)))) * std::cos(kDip), -std::sin(kDip));
  camera.target = box.centre();
  camera.position = camera.target - arm * (0.3F * glm::length(box.size()) / slopeOf(camera));
}

void follow(scene::Camera& camera, vec3 point, float farthest, float seconds) {
  const float share = 1 - std::exp(-4 * seconds);
  shift(camera, (point - camera.target) * share);
  const float distance = glm::length(armOf(camera));
  if (distance > farthest) setDistance(camera, glm::mix(distance, farthest, share));
}

void confine(scene::Camera& camera, const scene::Terrain& terrain) {
  const Box room = roomOver(terrain);
  shift(camera, glm::clamp(camera.position, room.min, room.max) - camera.position);
  camera.target = glm::clamp(camera.target, -kMostRoom, kMostRoom);
  if (!terrain.exists()) return;
  const float lift = terrain.height(xz(camera.position)) + kClearance - camera.position.y;
  if (lift <= 0) return;
  camera.position.y += lift;
  if (glm::distance(camera.position, camera.target) < kNearest) camera.target.y -= kNearest;
}

std::optional<vec2> project(const scene::Camera& camera, const Pane& pane, vec3 point) {
  const vec3 local = (point - camera.position) * camera.axes();
  if (local.z > -0.05F) return {};
  return pane.centre() + vec2(local.x, -local.y) / (-local.z * slopeOf(camera)) * (pane.size.y / 2);
}

}  // namespace thaw::editor
