#pragma once

#include "effects/toon/cover_mesh.hpp"

namespace thaw::toon {

/// The indices of each part's triangles.
using Triangles = std::vector<std::vector<std::uint32_t>>;

inline std::size_t countOf(const Triangles& triangles) {
  std::size_t corners = 0;
  for (const auto& part : triangles) corners += part.size();
  return corners / 3;
}

/// Sets of vertices that can be joined (union-find).
struct DisjointSets {
  std::vector<std::uint32_t> parents;  ///< A set's root is its own parent.

  std::uint32_t rootOf(std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  }
  void join(std::uint32_t a, std::uint32_t b) { parents[rootOf(a)] = rootOf(b); }
};

inline vec3 unitOr(vec3 v, vec3 fallback) { return glm::length(v) > 1e-12F ? glm::normalize(v) : fallback; }

/// The vertex `along` the edge from `a`, at 0, to `b`, at 1.
CoverVertex between(const CoverVertex& a, const CoverVertex& b, float along);

/// Halves edges that are longer than `edge`, adding their middles to the mesh's vertices. Triangles that meet, even
/// across a crease or a seam, stay joined. Slivers are left alone unless they face up or must follow a neighbour,
/// and so is the underside of an `upright` mesh.
Triangles refine(CoverMesh& mesh, const Triangles& triangles, float edge, bool upright);

}  // namespace thaw::toon
