#include "base/mesh.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/noise.hpp"

namespace thaw {

std::vector<std::uint32_t> findTwins(const Mesh& mesh) {
  constexpr std::uint32_t kNone = ~0U;
  const float cellsPerMetre = 65536.0F / std::max(glm::length(mesh.bounds.size()), 1e-20F);
  const std::size_t count = mesh.vertices.size();
  const auto cellOf = [&](std::size_t vertex) {
    const glm::uvec3 cell((mesh.vertices[vertex].position - mesh.bounds.min) * cellsPerMetre + 0.37F);
    return cell.x | std::uint64_t{cell.y} << 20U | std::uint64_t{cell.z} << 40U;
  };
  std::vector<std::uint32_t> hashes(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex)
    hashes[vertex] = hashBits(static_cast<std::uint32_t>(cellOf(vertex) * 0x9e3779b97f4a7c15U >> 32U));

  // The chains of a hash table are linked in a loop with no branch, so that its cache misses overlap.
  std::vector<std::uint32_t> latest(std::bit_ceil(count), kNone);
  std::vector<std::uint32_t> earlier(count);
  for (std::uint32_t vertex = 0; vertex < count; ++vertex)
    earlier[vertex] = std::exchange(latest[hashes[vertex] & (latest.size() - 1)], vertex);

  // The table's memory is used again, because fresh memory costs as much as the search.
  std::vector<std::uint32_t> twins = std::move(latest);
  twins.resize(count);
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    std::uint32_t other = earlier[vertex];
    while (other != kNone && (hashes[other] != hashes[vertex] || cellOf(other) != cellOf(vertex)))
      other = earlier[other];
    twins[vertex] = other == kNone ? vertex : twins[other];
  }
  return twins;
}

void finishMesh(Mesh& mesh) {
  mesh.bounds = {};
  for (const Vertex& vertex : mesh.vertices) mesh.bounds.add(vertex.position);
  if (mesh.parts.empty()) mesh.parts.push_back({0, static_cast<std::uint32_t>(mesh.indices.size())});

  // Weighting each face by its angle at the corner (Thürmer and Wüthrich, 1998) makes the triangulation irrelevant.
  const std::vector<std::uint32_t> twins = findTwins(mesh);
  std::vector<vec3> sums(twins.size(), vec3(0));
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[first + i % 3]].position; };
    const vec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const float twiceArea = glm::length(across);
    if (!(twiceArea > 0)) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      const float angle = std::atan2(twiceArea, glm::dot(corner(i + 1) - corner(i), corner(i + 2) - corner(i)));
      sums[twins[mesh.indices[first + i]]] += across * (angle / twiceArea);
    }
  }
  for (std::size_t i = 0; i < twins.size(); ++i) {
    const vec3 sum = sums[twins[i]];
    mesh.vertices[i].weldedNormal = glm::length(sum) > 1e-3F ? glm::normalize(sum) : mesh.vertices[i].normal;
  }
}

}  // namespace thaw
