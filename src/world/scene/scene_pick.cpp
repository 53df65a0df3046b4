// The half of Scene that finds what a ray meets.
#include <algorithm>

#include "world/scene/scene.hpp"

namespace thaw::scene {
namespace {

constexpr float kMiss = 1e30F;

float distanceToBox(const Box& box, vec3 origin, vec3 direction) {
  const vec3 a = (box.min - origin) / direction;
  const vec3 b = (box.max - origin) / direction;
  const vec3 enter = glm::min(a, b);
  const vec3 leave = glm::max(a, b);
  const float first = std::max({enter.x, enter.y, enter.z, 0.0F});
  return first <= std::min({leave.x, leave.y, leave.z}) ? first : kMiss;
}

/// The ray-triangle intersection of Möller and Trumbore (1997).
float distanceToTriangle(vec3 a, vec3 b, vec3 c, vec3 origin, vec3 direction) {
  const vec3 p = glm::cross(direction, c - a);
  const vec3 q = glm::cross(origin - a, b - a);
  const vec3 tuv = vec3(glm::dot(c - a, q), glm::dot(origin - a, p), glm::dot(direction, q)) / glm::dot(b - a, p);
  return tuv.x > 0 && tuv.y >= 0 && tuv.z >= 0 && tuv.y + tuv.z <= 1 ? tuv.x : kMiss;
}

/// Posed and very large meshes are picked by their bounds.
float distanceToObject(const Object& object, const Ray& ray, float nearest) {
  constexpr std::size_t kMostIndices = 300'000;
  if (distanceToBox(object.bounds(), ray.origin, ray.direction) >= nearest) return kMiss;
  const mat4 toMesh = glm::inverse(object.transform);
  const vec3 origin = transformPoint(toMesh, ray.origin);
  const vec3 direction = mat3(toMesh) * ray.direction;
  const Mesh& mesh = object.mesh();
  if (!mesh.skin.empty() || mesh.indices.size() > kMostIndices) return distanceToBox(mesh.bounds, origin, direction);
  float distance = kMiss;
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[first + i]].position; };
    distance = std::min(distance, distanceToTriangle(corner(0), corner(1), corner(2), origin, direction));
  }
  return distance;
}

}  // namespace

std::optional<Hit> Scene::pick(const Ray& ray, bool withObjects) const {
  std::optional<Hit> hit;
  float nearest = kMiss;
  const auto offer = [&](float distance, Hit::Kind kind, std::uint32_t object) {
    if (!(distance < nearest)) return;
    nearest = distance;
    hit = Hit{kind, ray.origin + ray.direction * distance, object};
  };
  if (const auto point = terrain_.hit(ray)) offer(glm::distance(*point, ray.origin), Hit::Kind::Ground, 0);
  for (const WaterBody& body : water_) {
    const float distance = (body.level - ray.origin.y) / ray.direction.y;
    if (distance > 0 && distance < terrain_.reach() && waterAt(xz(ray.origin + ray.direction * distance)) == &body) {
      offer(distance, Hit::Kind::Water, 0);
    }
  }
  if (withObjects) {
    for (const Object& object : objects_) offer(distanceToObject(object, ray, nearest), Hit::Kind::Object, object.id);
  }
  return hit;
}

}  // namespace thaw::scene
