#include "world/motion/stance.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>

#include "world/props/variation.hpp"

namespace thaw::scene {
namespace {

constexpr float kModelSize = 1.5F;  ///< A model's own units are unreliable, so one with no size is fitted to this.

vec3 scaleOf(const Object& object) {
  const vec3 own = object.mesh().bounds.size();
  const float longest = std::max({own.x, own.y, own.z, 1e-20F});
  const bool keepsUnits = object.spec.model.empty() || std::holds_alternative<FileSize>(object.spec.size);
  vec3 scale(keepsUnits ? object.model->metresPerUnit : kModelSize / longest);
  if (const auto* side = std::get_if<float>(&object.spec.size)) scale = vec3(*side / longest);
  if (const auto* sides = std::get_if<vec3>(&object.spec.size)) scale = *sides / glm::max(own, 1e-4F * longest);
  return scale * object.spec.scale;
}

}  // namespace

Stance::Stance(const Object& object) {
  const ObjectSpec& spec = object.spec;
  const Box& bounds = object.mesh().bounds;
  const vec3 angles = glm::radians(spec.rotation);
  const vec3 scales = scaleOf(object);
  scale = std::abs(scales.y);
  heading = spec.path.empty() ? angles.y : 0;
  fromMesh = turn(angles.y - heading, {0, 1, 0}) * turn(angles.x, {1, 0, 0}) * turn(angles.z, {0, 0, 1}) *
             glm::scale(mat4(variationOf(object).form), scales);
  const bool isHeld = (spec.position || spec.origin) && spec.path.empty();
  const bool keepsOrigin = !isHeld && (isRooted(object) || object.shape->motion == Shape::Motion::Walks);
  if (!keepsOrigin) fromMesh *= shift(-bounds.centre());

  Box box = bounds.transformed(fromMesh);
  if (angles.x != 0 || angles.z != 0) {
    box = {};
    for (const Vertex& vertex : object.mesh().vertices) box.add(transformPoint(fromMesh, vertex.position));
  }
  size = box.size();
  if (!keepsOrigin) fromMesh = shift({0, -box.min.y, 0}) * fromMesh;
  if (!isHeld) return;
  const vec3 toCentre = mat3(turn(heading, {0, 1, 0}) * fromMesh) * bounds.centre();
  heldAt = (spec.origin ? *spec.origin + toCentre : *spec.position) + vec3(0, box.min.y, 0);
}

vec3 rotationOf(const Object& object) {
  const vec3 scales = axisScales(object.transform) * glm::sign(scaleOf(object));
  vec3 angles;
  glm::extractEulerAngleYXZ(glm::scale(object.transform, 1.0F / scales), angles.y, angles.x, angles.z);
  return glm::any(glm::isnan(angles)) ? object.spec.rotation : glm::degrees(angles);
}

}  // namespace thaw::scene
