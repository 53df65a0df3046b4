#pragma once

#include "world/motion/gait.hpp"
#include "world/scene/object.hpp"

namespace thaw::scene {

inline mat4 turn(float angle, vec3 axis) { return glm::rotate(mat4(1), angle, axis); }

/// Leans the Y axis over to the normal of a slope.
inline mat4 lean(vec2 slope) {
  const float steepness = glm::length(slope);
  return steepness < 1e-6F ? mat4(1) : turn(std::atan(steepness), {-slope.y, 0, slope.x});
}

/// How an object's spec scales and turns its mesh, and where it holds it.
struct Stance {
  explicit Stance(const Object& object);

  mat4 fromMesh{1};            ///< From the mesh to upright on the origin, facing +Z.
  vec3 size;                   ///< In that stance.
  float scale;                 ///< Of the mesh's height.
  float heading;               ///< The first. On a path it is 0, and the spec's turn is a part of the stance.
  std::optional<vec3> heldAt;  ///< The middle of its underside, if the spec gives it a height.
};

/// Whether an object is a part of the place, as a tree is. A rooted shape that is given a mass is not.
inline bool isRooted(const Object& object) { return object.shape->rooted && !object.spec.mass; }

/// The `rotation` of a spec that turns an object as it is now turned.
vec3 rotationOf(const Object& object);

}  // namespace thaw::scene
