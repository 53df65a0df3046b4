#include "world/physics/shapes.hpp"

#include <algorithm>

#include "world/physics/collider.hpp"

namespace thaw::physics {

Surface::Triangles trianglesOf(const Solids& solids, std::uint32_t id) {
  return [&solids, id](const Box& box, btTriangleCallback& callback) {
    forEachTriangle(solids.colliderOf(*solids.find(id)), box,
                    [&](btVector3* corners) { callback.processTriangle(corners, 0, 0); });
  };
}

Surface::Triangles trianglesOf(std::function<float(vec2)> height, float cell) {
  return [height = std::move(height), cell](const Box& box, btTriangleCallback& callback) {
    constexpr int kMostCells = 16;
    const vec2 first = glm::floor(xz(box.min) / cell);
    const ivec2 count(glm::clamp(glm::ceil(xz(box.max) / cell) - first, 0.0F, float{kMostCells}));
    std::array<std::array<btVector3, kMostCells + 1>, 2> rows;
    for (int z = 0; z <= count.y; ++z) {
      auto& row = rows[z % 2];
      const auto& before = rows[1 - z % 2];
      for (int x = 0; x <= count.x; ++x) {
        const vec2 point = (first + vec2(x, z)) * cell;
        row[x] = toBullet(atHeight(point, height(point)));
        if (x == 0 || z == 0) continue;
        std::array strip{before[x - 1], row[x - 1], before[x], row[x]};
        callback.processTriangle(strip.data(), 0, 0);
        callback.processTriangle(strip.data() + 1, 0, 0);
      }
    }
  };
}

std::unique_ptr<btConvexShape> hullOf(const Solids::Collider& collider, const btTransform& pose) {
  std::vector<vec3> points;
  Box box;
  for (const vec3 point : collider.tree.hull())
    box.add(points.emplace_back(fromBullet(pose.invXform(toBullet(transformPoint(collider.toWorld, point))))));
  // Bullet rounds a hull out by a margin, which lets it slide over seams. The points move in by as much.
  constexpr float kWidestMargin = 0.02F;
  const vec3 half = glm::max(box.size() / 2.0F, 1e-3F);
  const float margin = std::min(kWidestMargin, std::min({half.x, half.y, half.z}) / 2);
  auto hull = std::make_unique<btConvexHullShape>();
  for (const vec3 point : points)
    hull->addPoint(toBullet(box.centre() + (point - box.centre()) * (1.0F - margin / half)), false);
  hull->setMargin(margin);
  hull->recalcLocalAabb();
  return hull;
}

}  // namespace thaw::physics
