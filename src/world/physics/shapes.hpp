#pragma once

#include "world/physics/bullet.hpp"
#include "world/physics/solids.hpp"

/// The collision shapes of the rigid-body world.
namespace thaw::physics {

/// A surface that has no triangles of its own, and asks for them, in the world's space, wherever Bullet looks.
class Surface : public btConcaveShape {
 public:
  using Triangles = std::function<void(const Box&, btTriangleCallback&)>;

  explicit Surface(Triangles triangles) : triangles_(std::move(triangles)) {
    // Bullet takes CUSTOM_CONCAVE_SHAPE_TYPE for a signed distance field.
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
  }

  void processAllTriangles(btTriangleCallback* callback, const btVector3& min, const btVector3& max) const override {
    triangles_({fromBullet(min), fromBullet(max)}, *callback);
  }
  void getAabb(const btTransform& /*pose*/, btVector3& min, btVector3& max) const override {
    min = toBullet(bounds.min);
    max = toBullet(bounds.max);
  }
  void setLocalScaling(const btVector3& /*scale*/) override {}
  [[nodiscard]] const btVector3& getLocalScaling() const override { return scale_; }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
  [[nodiscard]] const char* getName() const override { return "Surface"; }

  Box bounds{vec3(0), vec3(0)};

 private:
  Triangles triangles_;
  btVector3 scale_{1, 1, 1};
};

/// The triangles of a solid, wherever it is at the time.
Surface::Triangles trianglesOf(const Solids& solids, std::uint32_t id);

/// The triangles of a height function, on a grid of squares of side `cell`.
Surface::Triangles trianglesOf(std::function<float(vec2)> height, float cell);

/// The convex hull of a collider, in the space of a body that stands at `pose`.
std::unique_ptr<btConvexShape> hullOf(const Solids::Collider& collider, const btTransform& pose);

}  // namespace thaw::physics
