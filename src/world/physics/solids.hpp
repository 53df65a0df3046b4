#pragma once

#include <functional>
#include <optional>

#include "base/mesh.hpp"

/// Collision detection and rigid bodies, through Bullet. It knows objects only by their ids.
namespace thaw::physics {

class TriangleTree;

/// How an object takes part in collisions.
enum class Role : std::uint8_t {
  Ground,   ///< A level, whose upward faces carry snow.
  Fixed,    ///< What the scene marks as fixed.
  Scenery,  ///< Anything else that nothing can move: a rooted shape, or one that is held in place.
  Loose,    ///< It can be pushed, and is then a rigid body.
  Driven,   ///< A character, or a thing that a path or the user moves.
};

/// An object, as others meet it.
struct Solid {
  std::uint32_t id = 0;
  Role role = Role::Scenery;
  std::shared_ptr<const Mesh> mesh;
  mat4 transform{1};  ///< From the mesh's space to the world. It may mirror and stretch.
  /// If set, others meet the upright cylinder that fills this box of the mesh's space, rather than the mesh.
  std::optional<Box> core;
  bool passable = false;  ///< Only picking finds it.
  float mass = 0;         ///< Kilograms. For a driven solid, this is the mass behind its push.

  [[nodiscard]] Box bounds() const { return mesh->bounds.transformed(transform); }
  /// Whether it stops even what follows a path.
  [[nodiscard]] bool isFirm() const { return role == Role::Ground || role == Role::Fixed; }
};

struct RayHit {
  const Solid* solid;
  vec3 point;
  vec3 normal;  ///< It points out of the triangle's front, whichever side the ray met.
};

/// An upright capsule.
struct Capsule {
  vec3 low;      ///< The centre of its lower end.
  float length;  ///< From there to the centre of its upper end.
  float radius;
};

/// Where a capsule overlaps one triangle.
struct Overlap {
  const Solid* solid;
  vec3 point;   ///< On the triangle.
  vec3 normal;  ///< The way out for the capsule.
  float depth;
};

/// All that can be hit, found by place. A query changes no later result, so picking cannot disturb a simulation.
class Solids {
 public:
  using Filter = std::function<bool(const Solid&)>;

  /// The triangles that stand for a solid in collisions.
  struct Collider {
    TriangleTree& tree;
    mat4 toWorld;
  };

  Solids();
  Solids(const Solids&) = delete;
  Solids& operator=(const Solids&) = delete;
  ~Solids();

  /// Adds a solid, or replaces the one with its id.
  void put(Solid solid);
  void move(std::uint32_t id, const mat4& transform);
  void remove(std::uint32_t id);

  [[nodiscard]] const Solid* find(std::uint32_t id) const;
  [[nodiscard]] bool anyIsFirm() const;
  /// Those whose bounds overlap `box`, in order of id.
  [[nodiscard]] std::vector<const Solid*> within(const Box& box) const;
  /// The first collider on the segment.
  [[nodiscard]] std::optional<RayHit> cast(vec3 from, vec3 to, const Filter& filter) const;
  /// The first visible surface on the segment. A skinned mesh is picked by its bounds.
  [[nodiscard]] std::optional<RayHit> pick(vec3 from, vec3 to, const Filter& filter) const;
  [[nodiscard]] std::vector<Overlap> overlaps(const Capsule& capsule, const Filter& filter) const;
  [[nodiscard]] Collider colliderOf(const Solid& solid) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::physics
