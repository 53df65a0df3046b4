#include "effects/toon/weld.hpp"

#include <numeric>
#include <span>

#include "effects/toon/refine.hpp"

namespace thaw::toon {
namespace {

/// Faces whose normals differ by more than this meet at a crease.
constexpr float kCreaseCosine = 0.66F;
/// In widths of the outline. A sharper corner is blunted.
constexpr float kLongestMitre = 1.8F;

/// Calls `visit` with each set of vertices that have the same `key`.
template <class Key, class Visit>
void forEachSet(std::size_t count, Key key, Visit visit) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key);
  for (auto first = order.begin(); first != order.end();) {
    const auto end = std::find_if(first + 1, order.end(), [&](std::uint32_t i) { return key(i) != key(*first); });
    visit(std::span<const std::uint32_t>(first, end));
    first = end;
  }
}

/// The offset that comes nearest to moving all faces at one place out by 1 (Kaczmarz's method).
vec3 mitre(const std::vector<CoverVertex>& vertices, std::span<const std::uint32_t> twins) {
  const vec3 welded = vertices[twins.front()].hull;
  vec3 offset = welded;
  for (int round = 0; round < 6; ++round) {
    for (const std::uint32_t twin : twins) {
      const vec3 normal = vertices[twin].normal;
      offset += normal * std::max(1 - glm::dot(offset, normal), 0.0F);
    }
  }
  return unitOr(offset, welded) * std::clamp(glm::length(offset), 1.0F, kLongestMitre);
}

/// Gives the vertices at one place their hull, and a cover normal for each region that meets there.
void weld(std::vector<CoverVertex>& vertices, std::span<const std::uint32_t> twins, const std::vector<float>& areas,
          bool upright) {
  const vec3 hull = mitre(vertices, twins);
  const CoverVertex leader = vertices[twins.front()];
  const auto joined = [&](vec3 a, vec3 b) {
    // A bevel goes with the top. Joined to its walls as well, it would draw the cover down their corners in spikes.
    if (upright && std::max(a.y, b.y) > 0.6F && std::min(a.y, b.y) < 0.1F) return false;
    return glm::dot(a, b) > kCreaseCosine || (upright && std::min(a.y, b.y) > 0.5F);
  };
  std::vector<std::uint32_t> waiting(twins.begin(), twins.end());
  while (!waiting.empty()) {
    std::vector<std::uint32_t> region{waiting.back()};
    waiting.pop_back();
    vec3 sum(0);
    for (std::size_t i = 0; i < region.size(); ++i) {
      const vec3 normal = vertices[region[i]].normal;
      sum += normal * areas[region[i]];
      const auto taken = std::stable_partition(waiting.begin(), waiting.end(),
                                               [&](std::uint32_t v) { return !joined(normal, vertices[v].normal); });
      std::copy(taken, waiting.end(), std::back_inserter(region));
      waiting.erase(taken, waiting.end());
    }
    for (const std::uint32_t index : region) {
      CoverVertex& vertex = vertices[index];
      vertex.position = leader.position;
      vertex.coverNormal = unitOr(sum, leader.normal);
      vertex.hull = hull;
      vertex.sharpness = glm::smoothstep(1.08F, 1.3F, glm::length(hull));
    }
  }
}

}  // namespace

void weldAll(const Mesh& source, std::vector<CoverVertex>& vertices, bool upright) {
  const float unit = 1 / std::max(glm::length(source.bounds.size()), 1e-20F);
  std::vector<float> areas(vertices.size());
  for (std::size_t first = 0; first + 2 < source.indices.size(); first += 3) {
    const auto at = [&](std::size_t i) { return vertices[source.indices[first + i]].position * unit; };
    const float area = glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
    for (std::size_t i = 0; i < 3; ++i) areas[source.indices[first + i]] += area;
  }
  Mesh unposed{source.vertices};  // A rigged mesh's own bounds are those of its rest pose.
  for (const Vertex& vertex : source.vertices) unposed.bounds.add(vertex.position);
  const std::vector<std::uint32_t> twins = findTwins(unposed);
  forEachSet(
      vertices.size(), [&](std::uint32_t i) { return twins[i]; },
      [&](auto set) { weld(vertices, set, areas, upright); });
}

std::vector<std::uint32_t> leadersOf(const CoverMesh& mesh) {
  std::vector<std::uint32_t> leaders(mesh.vertices.size());
  const auto key = [&](std::uint32_t i) {
    const CoverVertex& v = mesh.vertices[i];
    return std::array{v.position.x, v.position.y, v.position.z, v.coverNormal.x, v.coverNormal.y, v.coverNormal.z};
  };
  forEachSet(leaders.size(), key, [&](auto set) {
    for (const std::uint32_t vertex : set) leaders[vertex] = set.front();
  });
  return leaders;
}

}  // namespace thaw::toon
