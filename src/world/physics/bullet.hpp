#pragma once

#include <btBulletDynamicsCommon.h>

#include "base/math.hpp"

/// Conversions to and from Bullet's types. Only the sources in this folder may include this header.
namespace thaw::physics {

inline btVector3 toBullet(vec3 v) { return {v.x, v.y, v.z}; }
inline vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

inline btMatrix3x3 toBullet(const mat3& m) {
  return btMatrix3x3(toBullet(m[0]), toBullet(m[1]), toBullet(m[2])).transpose();
}
inline mat3 fromBullet(const btMatrix3x3& m) {
  return {fromBullet(m.getColumn(0)), fromBullet(m.getColumn(1)), fromBullet(m.getColumn(2))};
}

/// Passes each triangle to `visit`, as a pointer to its three corners.
template <class Visit>
class TriangleVisitor : public btTriangleCallback {
 public:
  explicit TriangleVisitor(Visit visit) : visit_(visit) {}
  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override { visit_(corners); }

 private:
  Visit visit_;
};

}  // namespace thaw::physics
