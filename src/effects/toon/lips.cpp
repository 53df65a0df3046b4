#include "effects/toon/lips.hpp"

#include "effects/toon/weld.hpp"

namespace thaw::toon {
namespace {

template <class Visit>
void forEachEdge(const Triangles& triangles, Visit visit) {
  for (std::size_t part = 0; part < triangles.size(); ++part) {
    const auto& corners = triangles[part];
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::size_t first = i - i % 3;
      visit(part, corners[i], corners[first + (i + 1) % 3], corners[first + (i + 2) % 3]);
    }
  }
}

}  // namespace

LipBuilder::LipBuilder(CoverMesh& mesh, bool upright)
    : mesh_(mesh), upright_(upright), leaders_(leadersOf(mesh)), lips_(leaders_.size()) {}

void LipBuilder::limitDepth(const Triangles& finest) {
  DisjointSets regions{leaders_};
  forEachEdge(finest, [&](std::size_t, std::uint32_t a, std::uint32_t b, std::uint32_t) { regions.join(a, b); });
  std::vector<Box> extents(leaders_.size());
  std::vector<float> areas(leaders_.size());
  forEachEdge(finest, [&](std::size_t, std::uint32_t a, std::uint32_t b, std::uint32_t third) {
    const vec3 corner = mesh_.vertices[a].position;
    const vec3 across = glm::cross(mesh_.vertices[b].position - corner, mesh_.vertices[third].position - corner);
    areas[regions.rootOf(a)] += (upright_ ? std::max(across.y, 0.0F) : 0.5F * glm::length(across)) / 6;
    extents[regions.rootOf(a)].add(corner);
  });
  for (std::uint32_t i = 0; i < leaders_.size(); ++i) {
    float& capacity = mesh_.vertices[i].capacity;
    capacity =
        std::min(capacity, areas[regions.rootOf(i)] / std::max(glm::length(extents[regions.rootOf(i)].size()), 1e-20F));
  }
}

Triangles LipBuilder::lipsOf(const Triangles& triangles) {
  std::vector<std::uint64_t> edges;
  forEachEdge(triangles,
              [&](std::size_t, std::uint32_t a, std::uint32_t b, std::uint32_t) { edges.push_back(keyOf(a, b)); });
  std::ranges::sort(edges);
  Triangles lips(triangles.size());
  forEachEdge(triangles, [&](std::size_t part, std::uint32_t a, std::uint32_t b, std::uint32_t third) {
    if (!std::ranges::binary_search(edges, keyOf(b, a))) addLip(a, b, third, lips[part]);
  });
  return lips;
}

void LipBuilder::finish() {
  for (std::uint32_t i = 0; i < leaders_.size(); ++i) {
    const CoverVertex& leader = mesh_.vertices[leaders_[i]];
    const auto follow = [&](CoverVertex& vertex) {
      vertex.capacity = leader.capacity;
      vertex.uv = {vec2(vertex.uv), vec2(leader.uv)};
    };
    follow(mesh_.vertices[i]);
    for (int ring = 0; lips_[i] != 0 && ring < CoverMesh::kLipRings; ++ring) {
      follow(mesh_.vertices[lips_[i] + ring]);
      mesh_.vertices[lips_[i] + ring].outward = unitOr(leader.outward, vec3(0));
    }
  }
}

void LipBuilder::addLip(std::uint32_t a, std::uint32_t b, std::uint32_t third, std::vector<std::uint32_t>& out) {
  CoverVertex& from = mesh_.vertices[leaders_[a]];
  CoverVertex& to = mesh_.vertices[leaders_[b]];
  const vec3 along = unitOr(to.position - from.position, vec3(0));
  const vec3 away = from.position - mesh_.vertices[third].position;
  for (CoverVertex* end : {&from, &to}) {
    end->outward += unitOr(away - along * glm::dot(away, along), vec3(0));
    if (upright_ && end->coverNormal.y < 0.3F) end->capacity = std::min(end->capacity, 0.0F);
  }
  if (std::max(from.capacity, to.capacity) <= 0 || leaders_[a] == leaders_[b]) return;
  const std::uint32_t ringsA = ringsOf(a);
  const std::uint32_t ringsB = ringsOf(b);
  for (int ring = 0; ring < CoverMesh::kLipRings; ++ring) {
    out.insert(out.end(), {b, a, ringsA + ring, b, ringsA + ring, ringsB + ring});
    a = ringsA + ring;
    b = ringsB + ring;
  }
}

std::uint32_t LipBuilder::ringsOf(std::uint32_t vertex) {
  if (lips_[vertex] != 0) return lips_[vertex];
  lips_[vertex] = static_cast<std::uint32_t>(mesh_.vertices.size());
  for (int ring = 1; ring <= CoverMesh::kLipRings; ++ring) {
    mesh_.vertices.push_back(mesh_.vertices[vertex]);
    mesh_.vertices.back().lipRing = static_cast<float>(ring);
    if (!mesh_.skin.empty()) mesh_.skin.push_back(mesh_.skin[vertex]);
  }
  return lips_[vertex];
}

}  // namespace thaw::toon
