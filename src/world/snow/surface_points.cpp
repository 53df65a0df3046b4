#include "world/snow/surface_points.hpp"

#include <algorithm>

namespace thaw::scene {

std::size_t forEachSurfacePoint(const Object& object, float spacing, const std::function<void(vec3, vec3)>& visit) {
  constexpr std::size_t kMostTriangles = 100'000;  // Of a finer mesh, each that is visited stands for several.
  constexpr float kMostAlongEdge = 600;
  const Mesh& mesh = object.mesh();
  const std::size_t stride = mesh.indices.size() / 3 / kMostTriangles + 1;
  const float weight = std::copysign(0.5F, glm::determinant(mat3(object.transform))) * static_cast<float>(stride);
  const auto countAlong = [&](float length) { return std::clamp(std::ceil(length / spacing), 1.0F, kMostAlongEdge); };
  std::size_t points = 0;
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3 * stride) {
    std::array<vec3, 3> corners;
    for (std::size_t i = 0; i < 3; ++i)
      corners[i] = transformPoint(object.transform, mesh.vertices[mesh.indices[first + i]].position);
    const vec3 area = weight * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    // The rows run from a corner to the shortest edge, so a long, thin triangle needs few points.
    const auto opposite = [&](int corner) {
      return glm::distance(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
    };
    const int apex = std::min({0, 1, 2}, [&](int a, int b) { return opposite(a) < opposite(b); });
    if (!std::isfinite(opposite(0) + opposite(1) + opposite(2))) continue;
    const float rows = countAlong(std::max(opposite((apex + 1) % 3), opposite((apex + 2) % 3)));
    for (int row = 0; row < static_cast<int>(rows); ++row) {
      const float down = (static_cast<float>(row) + (row == 0 ? 2.0F / 3 : 0.5F)) / rows;
      const float count = countAlong(down * opposite(apex));
      const vec3 share = area * (static_cast<float>(2 * row + 1) / (rows * rows * count));
      for (int i = 0; i < static_cast<int>(count); ++i, ++points) {
        const vec3 end =
            glm::mix(corners[(apex + 1) % 3], corners[(apex + 2) % 3], (static_cast<float>(i) + 0.5F) / count);
        visit(glm::mix(corners[apex], end, down), share);
      }
    }
  }
  return points;
}

}  // namespace thaw::scene
