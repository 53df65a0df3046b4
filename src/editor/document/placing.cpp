#include "editor/document/placing.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "editor/document/document.hpp"
#include "world/files/file_fields.hpp"
#include "world/motion/stance.hpp"

namespace thaw::editor {
namespace {

/// To a tenth of a millimetre, which keeps saved files short, and within what a file may hold.
template <class Vector>
Vector saveable(Vector point) {
  return glm::clamp(rounded(point, 1e4F), scene::file::kPlace.min, scene::file::kPlace.max);
}

/// The spec with `change` applied to each of the points that say where its object is.
template <class Change>
scene::ObjectSpec withPointsChanged(scene::ObjectSpec spec, Change change) {
  const auto onGround = [&](vec2 point) { return saveable(xz(change(atHeight(point, 0)))); };
  std::ranges::transform(spec.path, spec.path.begin(), onGround);
  if (spec.position) spec.position = saveable(change(*spec.position));
  if (spec.origin) spec.origin = saveable(change(*spec.origin));
  if (spec.path.empty() && !heldPoint(spec)) spec.at = onGround(spec.at);
  return spec;
}

mat3 rotationAbout(vec3 axis, float degrees) { return glm::rotate(mat4(1), glm::radians(degrees), axis); }

}  // namespace

Role roleOf(const scene::Object& object) {
  if (object.spec.ground) return Role::Ground;
  return object.spec.fixed || scene::isRooted(object) ? Role::Fixed : Role::Loose;
}

scene::ObjectSpec withRole(const scene::Object& object, scene::ObjectSpec spec, Role role) {
  if (role == roleOf(object)) return spec;
  if (role == Role::Loose) {
    spec = settled(object);
  } else if (roleOf(object) == Role::Loose) {
    spec = settled(object);
    spec.fixed = true;
    spec.character = false;
    spec = heldInPlace(object, spec);
  }
  spec.fixed = role == Role::Fixed && !scene::isRooted(object);
  spec.ground = role == Role::Ground;
  return spec;
}

std::optional<vec3> heldPoint(const scene::ObjectSpec& spec) {
  if (!spec.path.empty()) return {};
  return spec.origin ? spec.origin : spec.position;
}

scene::ObjectSpec heldInPlace(const scene::Object& object, scene::ObjectSpec spec) {
  const bool isScenery = spec.fixed || spec.ground || scene::isRooted(object);
  if (heldPoint(spec) && !(isScenery && spec.falls)) return spec;
  spec.path.clear();
  spec.position.reset();
  spec.at = vec2(0);
  spec.falls = !isScenery;
  // A ball's origin has rolled with it.
  if (isScenery && object.shape->motion != scene::Shape::Motion::Rolls) {
    spec.origin = saveable(vec3(object.transform[3]));
  } else {
    spec.position = saveable(transformPoint(object.transform, object.mesh().bounds.centre()));
  }
  return spec;
}

vec3 pivotOf(const scene::Scene& scene, const scene::Object& object, const scene::ObjectSpec& spec) {
  if (!spec.path.empty()) return atHeight(spec.path.front(), surfaceHeight(scene, spec.path.front()));
  const Box box = object.bounds();
  if (spec.origin) {
    // A piece that was exported from a level may lie far from its origin, where no gizmo would be seen.
    const bool isNear = glm::distance(*spec.origin, box.centre()) <= glm::length(box.size());
    return isNear ? *spec.origin : footOf(box);
  }
  if (spec.position) return *spec.position;
  return atHeight(spec.at, object.shape->rooted ? object.transform[3].y : box.min.y);
}

mat3 rotationAxes(const scene::ObjectSpec& spec) {
  const mat3 turn = rotationAbout({0, 1, 0}, spec.rotation.y);
  return {turn[0], vec3(0, 1, 0), turn * rotationAbout({1, 0, 0}, spec.rotation.x)[2]};
}

scene::ObjectSpec shifted(scene::ObjectSpec spec, vec3 offset) {
  return withPointsChanged(std::move(spec), [&](vec3 point) { return point + offset; });
}

scene::ObjectSpec turnedAbout(scene::ObjectSpec spec, vec3 pivot, int axis, float degrees) {
  const mat3 turn = rotationAbout(rotationAxes(spec)[axis], degrees);
  if (axis == 1 || spec.origin)
    spec = withPointsChanged(std::move(spec), [&](vec3 point) { return pivot + turn * (point - pivot); });
  if (axis != 1 || spec.path.empty())
    spec.rotation[axis] = rounded(std::remainder(spec.rotation[axis] + degrees, 360.0F), 100);
  return spec;
}

scene::ObjectSpec scaledAbout(scene::ObjectSpec spec, vec3 pivot, float factor) {
  const float scale = std::clamp(rounded(spec.scale * factor, 1e6F), scene::file::kScale.min, scene::file::kScale.max);
  if (spec.origin) spec.origin = saveable(pivot + (*spec.origin - pivot) * (scale / spec.scale));
  spec.scale = scale;
  return spec;
}

scene::ObjectSpec setDown(const scene::Scene& scene, const scene::Object& object, scene::ObjectSpec spec) {
  if (!heldPoint(spec)) return spec;
  if (roleOf(object) == Role::Loose) return settled(object);
  constexpr float kClearOfItself = 1e-3F;
  const vec3 foot = footOf(object.bounds());
  float floor = surfaceHeight(scene, xz(foot));
  if (const auto hit = scene.pick({foot - vec3(0, kClearOfItself, 0), {0, -1, 0}}, true))
    floor = std::max(floor, hit->point.y);
  return shifted(std::move(spec), {0, floor - (object.shape->rooted ? object.transform[3].y : foot.y), 0});
}

scene::ObjectSpec withPath(scene::ObjectSpec spec, std::vector<vec2> path) {
  for (vec2& point : path) point = saveable(point);
  if (path.size() < 2 && spec.path.empty()) return spec;
  const vec2 start = path.empty() ? placeOf(spec) : path.front();
  if (path.size() < 2) path.clear();
  // On a path, the turn about Y is added to the path's heading.
  if (spec.path.empty()) spec.rotation.y = 0;
  if (path.empty()) spec.loop = spec.smooth = false;
  spec.at = path.empty() ? start : vec2(0);
  // The height that it was dropped from stays, to say on which storey the path starts.
  if (path.empty() || (spec.path.empty() && !spec.falls)) spec.position.reset();
  spec.path = std::move(path);
  spec.origin.reset();
  spec.falls = spec.fixed = spec.ground = false;
  return spec;
}

float surfaceHeight(const scene::Scene& scene, vec2 point) {
  const std::optional<scene::WaterColumn> water = scene.waterAt(point);
  return water ? water->level : scene.terrain().height(point);
}

scene::Hit surfaceNear(const scene::Scene& scene, vec3 point) {
  constexpr float kHeadroom = 2;
  const vec3 land = atHeight(xz(point), surfaceHeight(scene, xz(point)));
  const scene::Ray down{glm::max(point, land) + vec3(0, kHeadroom, 0), {0, -1, 0}};
  return scene.pick(down, false).value_or(scene::Hit{scene::Hit::Kind::Ground, land});
}

}  // namespace thaw::editor
