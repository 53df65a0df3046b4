#pragma once

#include <span>

#include "base/mesh.hpp"
#include "world/physics/bullet.hpp"

class btTriangleRaycastCallback;

namespace thaw::physics {

/// Finds a mesh's triangles by place, in the mesh's own space, so that all of its instances share one tree.
///
/// Bullet's bounding volume hierarchy takes seconds to build for a million triangles. So this tree halves a mesh only
/// where a query goes, and gives Bullet the small pieces that queries reach. What a query finds does not depend on the
/// queries before it.
class TriangleTree {
 public:
  explicit TriangleTree(std::shared_ptr<const Mesh> mesh);
  TriangleTree(const TriangleTree&) = delete;
  TriangleTree& operator=(const TriangleTree&) = delete;
  ~TriangleTree();

  /// Gives `ray` the triangles that may lie on its segment.
  void cast(btTriangleRaycastCallback& ray);
  /// Gives `callback` the triangles whose bounds overlap `box`.
  void overlap(const Box& box, btTriangleCallback& callback);
  /// The outermost vertices in a few hundred directions. Their convex hull is close to the mesh's.
  const std::vector<vec3>& hull();

 private:
  using Triangle = std::array<std::uint32_t, 3>;
  struct Node;

  Node& root();
  [[nodiscard]] std::unique_ptr<Node> nodeOf(std::span<Triangle> triangles) const;
  /// Gives a node either two halves or a shape of Bullet's, unless it has them already.
  void open(Node& node) const;
  void cast(Node& node, btTriangleRaycastCallback& ray) const;
  void overlap(Node& node, const Box& box, btTriangleCallback& callback) const;

  std::shared_ptr<const Mesh> mesh_;
  std::vector<Triangle> triangles_;
  std::unique_ptr<Node> root_;
  std::vector<vec3> hull_;
};

}  // namespace thaw::physics
