#pragma once

#include "world/physics/solids.hpp"

namespace thaw::physics {

/// Coulomb's coefficient for a loose thing on the ground or on scenery.
inline constexpr float kFriction = 0.4F;

/// The state of a rigid body.
struct Motion {
  vec3 centre{0};  ///< Of its mass.
  mat3 orientation{1};
  vec3 velocity{0};
  vec3 spin{0};  ///< Radians a second, about the world's axes.
};

/// The loose solids that have been set moving. They collide with each other, with all other solids, and with a floor.
class RigidBodies {
 public:
  /// The height of a body's floor at a point. Each body has its own, since each sinks into the snow in its own way.
  using Floor = std::function<float(vec2)>;

  /// What a body touched in the latest step.
  struct Touches {
    bool floor = false;
    bool anything = false;
  };

  explicit RigidBodies(const Solids& solids);
  RigidBodies(const RigidBodies&) = delete;
  RigidBodies& operator=(const RigidBodies&) = delete;
  ~RigidBodies();

  /// Makes a body of the solid with `id`, where that is now. It is a ball of `radius` if given, or else a convex hull.
  void add(std::uint32_t id, const Motion& motion, std::optional<float> radius, Floor floor);
  /// Drops all that is kept about a solid. Call it when the solid is edited, removed or given another role.
  void forget(std::uint32_t id);
  /// Wakes the bodies that have come to rest in `box`.
  void wake(const Box& box);

  /// Advances by `seconds`, in short substeps. Before each one, `applyForces` is called with its length.
  void step(float seconds, const std::function<void(float)>& applyForces);
  /// Changes a body's velocity and spin, as a force and a torque do over a substep. It does not wake the body.
  void accelerate(std::uint32_t id, vec3 velocity, vec3 spin);
  /// Scales the friction between a body and its floor.
  void setFloorGrip(std::uint32_t id, float share);
  /// Wakes a body, and gives it an impulse at a point of the world.
  void strike(std::uint32_t id, vec3 impulse, vec3 point);

  [[nodiscard]] bool has(std::uint32_t id) const;
  [[nodiscard]] bool isAwake(std::uint32_t id) const;
  [[nodiscard]] Motion motionOf(std::uint32_t id) const;
  [[nodiscard]] Touches touchesOf(std::uint32_t id) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::physics
