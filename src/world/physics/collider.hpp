#pragma once

#include "world/physics/solids.hpp"
#include "world/physics/triangle_tree.hpp"

namespace thaw::physics {

/// A solid that has been squashed flat has no way back to its mesh's space, and nothing meets it.
inline bool isInvertible(const mat4& transform) { return std::isnormal(glm::determinant(mat3(transform))); }

/// Calls `visit` with the three corners, in the world, of each of a collider's triangles that may overlap `box`.
template <class Visit>
void forEachTriangle(const Solids::Collider& collider, const Box& box, Visit visit) {
  if (!isInvertible(collider.toWorld)) return;
  const btTransform toWorld(toBullet(mat3(collider.toWorld)), toBullet(vec3(collider.toWorld[3])));
  TriangleVisitor visitor([&](const btVector3* local) {
    std::array corners{toWorld(local[0]), toWorld(local[1]), toWorld(local[2])};
    if (TestTriangleAgainstAabb2(corners.data(), toBullet(box.min), toBullet(box.max))) visit(corners.data());
  });
  collider.tree.overlap(box.transformed(glm::inverse(collider.toWorld)), visitor);
}

}  // namespace thaw::physics
