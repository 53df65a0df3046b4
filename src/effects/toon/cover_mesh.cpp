#include "effects/toon/cover_mesh.hpp"

#include <algorithm>

#include "effects/toon/caps.hpp"
#include "effects/toon/constants.hpp"
#include "effects/toon/lips.hpp"
#include "effects/toon/silhouette.hpp"
#include "effects/toon/simplify.hpp"
#include "effects/toon/weld.hpp"

namespace thaw::toon {
namespace {

/// A mesh with more triangles is fine enough as it is, and is treated as one smooth region.
constexpr std::size_t kDenseTriangles = 80'000;

/// A mesh with no texture coordinates gets those of a box around it.
vec2 boxUv(const Vertex& vertex, const Box& bounds) {
  const vec3 p = (vertex.position - bounds.min) / glm::max(bounds.size(), 1e-12F);
  const vec3 facing = glm::abs(vertex.normal);
  if (facing.y > std::max(facing.x, facing.z)) return xz(p);
  return {facing.x > facing.z ? 1 - p.z : p.x, 1 - p.y};
}

std::vector<CoverVertex> copyVertices(const Mesh& source) {
  const bool mapped = std::ranges::any_of(source.vertices, [](const Vertex& v) { return v.uv != vec2(0); });
  std::vector<CoverVertex> vertices;
  vertices.reserve(source.vertices.size());
  for (const Vertex& v : source.vertices) {
    const float capacity = v.finish == Finish::Open ? glm::length(source.bounds.size()) : -1;
    const vec2 uv = mapped ? v.uv : boxUv(v, source.bounds);
    vertices.push_back(
        {v.position, v.glow, v.normal, capacity, v.weldedNormal, 0, v.weldedNormal, 0, {uv, uv}, vec3(0), v.color});
    vertices.back().color[3] =
        v.finish == Finish::PackedSnow ? kPackedSnowAlpha : std::max<std::uint8_t>(v.color[3], kPackedSnowAlpha + 1);
  }
  return vertices;
}

/// The triangles at each level of detail, each of which is added to the mesh's levels with no indices yet.
std::vector<Triangles> refineLevels(CoverMesh& mesh, Triangles triangles, float size, std::size_t spareTriangles,
                                    bool upright) {
  const std::size_t limit = countOf(triangles) + spareTriangles;
  std::vector<Triangles> levels{triangles};
  for (const float cuts : {3.0F, 6.0F, 12.0F, 24.0F, 48.0F}) {
    const std::size_t vertexCount = mesh.vertices.size();
    triangles = refine(mesh, triangles, size / cuts, upright);
    if (countOf(triangles) > limit) {
      mesh.vertices.resize(vertexCount);
      mesh.skin.resize(std::min(mesh.skin.size(), vertexCount));
      break;
    }
    if (countOf(triangles) == countOf(levels.back())) continue;
    levels.push_back(triangles);
    mesh.levels.push_back({size / cuts});
  }
  return levels;
}

void fillLevel(CoverMesh& mesh, CoverMesh::Level& level, const Triangles& surface, const Triangles& lips = {}) {
  for (std::size_t part = 0; part < surface.size(); ++part) {
    CoverMesh::Run run{static_cast<std::uint32_t>(mesh.indices.size()),
                       static_cast<std::uint32_t>(surface[part].size())};
    mesh.indices.insert(mesh.indices.end(), surface[part].begin(), surface[part].end());
    std::vector<std::pair<float, const std::uint32_t*>> order;
    for (std::size_t i = 0; !lips.empty() && i < lips[part].size(); i += CoverMesh::kLipIndices) {
      const std::uint32_t* lip = &lips[part][i];
      order.emplace_back(std::max(mesh.vertices[lip[0]].capacity, mesh.vertices[lip[1]].capacity), lip);
    }
    std::ranges::stable_sort(order, [](const auto& a, const auto& b) { return a.first > b.first; });
    for (const auto& [depth, lip] : order) {
      run.lipDepths.push_back(depth);
      mesh.indices.insert(mesh.indices.end(), lip, lip + CoverMesh::kLipIndices);
    }
    level.runs.push_back(std::move(run));
  }
}

void addCasters(CoverMesh& mesh, const Triangles& joined, float size) {
  fillLevel(mesh, mesh.casters.emplace_back(CoverMesh::Level{size}), joined);
  for (const Simplified& level : simplify(mesh, joined, size))
    fillLevel(mesh, mesh.casters.emplace_back(CoverMesh::Level{size, level.error}), level.triangles);
}

}  // namespace

CoverMesh makeCoverMesh(const Mesh& source, std::size_t spareTriangles, Lips wanted) {
  const float size = glm::length(source.bounds.size());
  CoverMesh mesh{copyVertices(source), source.skin, {}, {{size}}};
  Triangles triangles;
  for (const Part& part : source.parts) {
    const auto first = source.indices.begin() + part.firstIndex;
    triangles.emplace_back(first, first + part.indexCount);
  }
  const bool dense = countOf(triangles) > kDenseTriangles;
  if (wanted == Lips::Bare) {
    if (!dense) weldAll(source, mesh.vertices, /*upright=*/false);
    dropHullsWithNoSilhouette(mesh, triangles, dense);
    return mesh;
  }
  mesh.typicalEdge = typicalEdge(mesh, triangles);
  if (dense) {
    dropHullsWithNoSilhouette(mesh, triangles, /*dense=*/true);
    fillLevel(mesh, mesh.levels.front(), triangles);
    return mesh;
  }
  const bool upright = wanted != Lips::AllRound;
  // A pose bends what was flat and parts what touched, so caps and shadow casters are only for rigid meshes.
  const bool rigid = source.skin.empty();
  weldAll(source, mesh.vertices, upright);
  dropHullsWithNoSilhouette(mesh, triangles, /*dense=*/false);
  if (wanted == Lips::Capped && rigid) triangles = cutCaps(mesh, triangles, leadersOf(mesh), size);
  orderForDrawing(mesh, triangles);
  std::vector<Triangles> surfaces = refineLevels(mesh, triangles, size, spareTriangles, upright);
  LipBuilder lipBuilder(mesh, upright);
  lipBuilder.limitDepth(surfaces.back());
  for (Simplified& level : simplify(mesh, triangles, size)) {
    mesh.simpler.push_back({size, level.error + (rigid ? 0 : size / 150)});
    orderForDrawing(mesh, level.triangles);
    surfaces.push_back(std::move(level.triangles));
  }
  std::vector<Triangles> lips;
  lips.reserve(surfaces.size());
  for (const Triangles& surface : surfaces) lips.push_back(lipBuilder.lipsOf(surface));
  lipBuilder.finish();
  std::size_t next = 0;
  for (std::vector<CoverMesh::Level>* levels : {&mesh.levels, &mesh.simpler}) {
    for (CoverMesh::Level& level : *levels) {
      fillLevel(mesh, level, surfaces[next], lips[next]);
      ++next;
    }
  }
  const auto hasHoles = [](const Part& part) { return part.alphaMode != AlphaMode::Opaque; };
  if (rigid && std::ranges::none_of(source.parts, hasHoles)) addCasters(mesh, joinSeams(mesh, triangles), size);
  return mesh;
}

}  // namespace thaw::toon
