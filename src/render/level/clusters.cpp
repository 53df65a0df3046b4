#include "render/level/clusters.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <map>
#include <span>

#include "base/noise.hpp"
#include "base/parallel.hpp"

namespace thaw::render {
namespace {

constexpr std::size_t kLeafTriangles = 2048;
/// A cluster may stray by this share of its size, which is about a pixel from as far away as it is wide.
constexpr float kErrorOfSize = 0.002F;

using Corners = std::vector<std::uint32_t>;

struct Centroid {
  vec3 position;
  std::uint32_t firstIndex;
};

/// A cluster that still holds its own triangles.
struct Draft {
  Box bounds;
  float error = 0;
  std::map<std::size_t, Corners> parts;
  std::vector<Draft> children;

  [[nodiscard]] std::size_t triangles() const {
    std::size_t count = 0;
    for (const auto& [part, corners] : parts) count += corners.size() / 3;
    return count;
  }
};

/// Numbers the vertices of some triangles from 0, so that meshoptimizer sees no others. Returns their old numbers.
Corners renumber(Corners& corners) {
  constexpr std::uint32_t kEmpty = ~0U;
  Corners vertices;
  Corners table(std::bit_ceil(corners.size() + 1), kEmpty);
  for (std::uint32_t& corner : corners) {
    std::size_t slot = hashBits(corner) & (table.size() - 1);
    while (table[slot] != kEmpty && vertices[table[slot]] != corner) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == kEmpty) {
      table[slot] = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back(corner);
    }
    corner = table[slot];
  }
  return vertices;
}

/// Leaves as few as a quarter of the triangles, if they stay within `error` of the ones given.
Corners simplified(const Mesh& mesh, Corners corners, float error) {
  constexpr std::size_t kFewestCorners = 3 * 64;
  if (corners.size() < kFewestCorners) return corners;
  const Corners vertices = renumber(corners);
  std::vector<vec3> points;
  points.reserve(vertices.size());
  for (const std::uint32_t vertex : vertices) points.push_back(mesh.vertices[vertex].position);

  // meshoptimizer keeps creases, and so can do nothing with flat faces. Such a mesh is welded first.
  Corners places(points.size());
  const std::size_t distinct =
      meshopt_generateVertexRemap(places.data(), nullptr, points.size(), points.data(), points.size(), sizeof(vec3));
  const bool faceted = 2 * points.size() > 3 * distinct;
  std::vector<Corners> twins(faceted ? distinct : 0);
  if (faceted) {
    for (std::size_t i = 0; i < places.size(); ++i) twins[places[i]].push_back(vertices[i]);
    meshopt_remapVertexBuffer(points.data(), points.data(), points.size(), sizeof(vec3), places.data());
    meshopt_remapIndexBuffer(corners.data(), corners.data(), corners.size(), places.data());
    points.resize(distinct);
  }
  const float extent = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(vec3));
  corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), &points[0].x, points.size(),
                                  sizeof(vec3), corners.size() / 12 * 3, error / std::max(extent, error),
                                  meshopt_SimplifyLockBorder, nullptr));

  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const std::span triangle(&corners[first], 3);
    const vec3 face = glm::cross(points[triangle[1]] - points[triangle[0]], points[triangle[2]] - points[triangle[0]]);
    const auto likeness = [&](std::uint32_t vertex) { return glm::dot(mesh.vertices[vertex].normal, face); };
    for (std::uint32_t& corner : triangle)
      corner = faceted ? std::ranges::max(twins[corner], {}, likeness) : vertices[corner];
  }
  corners.shrink_to_fit();
  return corners;
}

/// The cluster that stands in for `children`, straying by `share` of its size more than they do.
Draft parentOf(const Mesh& mesh, std::vector<Draft> children, float share) {
  Draft parent{.children = std::move(children)};
  for (const Draft& child : parent.children) {
    parent.bounds.add(child.bounds);
    parent.error = std::max(parent.error, child.error);
    for (const auto& [part, corners] : child.parts)
      parent.parts[part].insert(parent.parts[part].end(), corners.begin(), corners.end());
  }
  const float error = std::max(share * glm::length(parent.bounds.size()), 1e-20F);
  // Errors seldom add up in one direction.
  parent.error = std::hypot(parent.error, error);
  for (auto& [part, corners] : parent.parts) corners = simplified(mesh, std::move(corners), error);
  return parent;
}

Draft leafOf(const Mesh& mesh, std::span<Centroid> triangles) {
  // In the order of the file, neighbours share vertices.
  std::ranges::sort(triangles, {}, &Centroid::firstIndex);
  Draft leaf;
  std::size_t part = 0;
  for (const Centroid& triangle : triangles) {
    while (triangle.firstIndex >= mesh.parts[part].firstIndex + mesh.parts[part].indexCount) ++part;
    Corners& corners = leaf.parts[part];
    for (const std::uint32_t corner : std::span(&mesh.indices[triangle.firstIndex], 3)) {
      corners.push_back(corner);
      leaf.bounds.add(mesh.vertices[corner].position);
    }
  }
  return leaf;
}

/// Cuts the triangles in two across their longest side.
std::array<std::span<Centroid>, 2> halves(std::span<Centroid> triangles) {
  Box box;
  for (const Centroid& triangle : triangles) box.add(triangle.position);
  const vec3 size = box.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  const std::size_t half = triangles.size() / 2;
  std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [axis](const Centroid& triangle) { return triangle.position[axis]; });
  return {triangles.first(half), triangles.subspan(half)};
}

Draft treeOf(const Mesh& mesh, std::span<Centroid> triangles) {
  constexpr std::size_t kWorthThreads = 200'000;
  if (triangles.size() <= kLeafTriangles) return leafOf(mesh, triangles);
  std::vector<std::span<Centroid>> quarters;
  for (const std::span<Centroid> half : halves(triangles)) {
    for (const std::span<Centroid> quarter : halves(half)) quarters.push_back(quarter);
  }
  std::vector<Draft> children(quarters.size());
  const auto build = [&](std::size_t i) { children[i] = treeOf(mesh, quarters[i]); };
  if (triangles.size() > kWorthThreads) {
    inParallel(children.size(), build);
  } else {
    for (std::size_t i = 0; i < children.size(); ++i) build(i);
  }
  return parentOf(mesh, std::move(children), kErrorOfSize);
}

std::size_t cornersIn(const Draft& draft) {
  std::size_t count = 3 * draft.triangles();
  for (const Draft& child : draft.children) count += cornersIn(child);
  return count;
}

Cluster finish(Draft draft, std::size_t parts, std::vector<std::uint32_t>& indices) {
  Cluster cluster{draft.bounds, {0, draft.error, std::vector<toon::CoverMesh::Run>(parts)}};
  for (const auto& [part, corners] : draft.parts) {
    cluster.level.runs[part] = {static_cast<std::uint32_t>(indices.size()), static_cast<std::uint32_t>(corners.size())};
    indices.insert(indices.end(), corners.begin(), corners.end());
  }
  for (Draft& child : draft.children) cluster.children.push_back(finish(std::move(child), parts, indices));
  return cluster;
}

}  // namespace

void Cluster::select(const std::function<float(const Box&)>& allowedError,
                     const std::function<void(const Cluster&)>& visit) const {
  const float allowed = allowedError(bounds);
  if (allowed < 0) return;
  if (children.empty() || level.error <= allowed) return visit(*this);
  for (const Cluster& child : children) child.select(allowedError, visit);
}

Cluster makeClusters(const Mesh& mesh, std::vector<std::uint32_t>& indices) {
  std::vector<Centroid> triangles;
  triangles.reserve(mesh.indices.size() / 3);
  for (std::uint32_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto at = [&](std::uint32_t corner) { return mesh.vertices[mesh.indices[first + corner]].position; };
    triangles.push_back({(at(0) + at(1) + at(2)) / 3.0F, first});
  }
  Draft root = treeOf(mesh, triangles);
  triangles = std::vector<Centroid>();

  // A piece of a kit is mostly seen from many times its own size away.
  for (const float share : {2 * kErrorOfSize, 6 * kErrorOfSize, 18 * kErrorOfSize}) {
    std::vector<Draft> only;
    only.push_back(std::move(root));
    Draft parent = parentOf(mesh, std::move(only), share);
    const bool simpler = parent.triangles() < parent.children[0].triangles() * 5 / 6;
    root = simpler ? std::move(parent) : std::move(parent.children[0]);
  }
  indices.reserve(indices.size() + cornersIn(root));
  return finish(std::move(root), mesh.parts.size(), indices);
}

}  // namespace thaw::render
