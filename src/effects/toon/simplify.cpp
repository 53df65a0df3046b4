#include "effects/toon/simplify.hpp"

#include <meshoptimizer.h>

#include <map>
#include <numeric>

namespace thaw::toon {
namespace {

using Corners = std::vector<std::uint32_t>;

struct Measures {
  double area = 0;
  double edgeTimesArea = 0;
  Box bounds;

  void add(const CoverMesh& mesh, const Corners& corners) {
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const auto at = [&](std::size_t corner) { return glm::dvec3(mesh.vertices[corners[i + corner]].position); };
      const double own = glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
      area += own;
      edgeTimesArea +=
          own * std::max({glm::distance(at(0), at(1)), glm::distance(at(1), at(2)), glm::distance(at(2), at(0))});
      for (std::size_t corner = 0; corner < 3; ++corner) bounds.add(vec3(at(corner)));
    }
  }
  [[nodiscard]] float span() const { return bounds.empty() ? 0 : glm::length(bounds.size()); }
};

Measures measure(const CoverMesh& mesh, const Corners& corners) {
  Measures measures;
  measures.add(mesh, corners);
  return measures;
}

/// Triangles with their vertices numbered afresh, so that meshoptimizer sees no others.
struct Renumbered {
  explicit Renumbered(const Corners& given) : vertices(given) {
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    for (const std::uint32_t corner : given)
      corners.push_back(static_cast<std::uint32_t>(std::ranges::lower_bound(vertices, corner) - vertices.begin()));
  }
  [[nodiscard]] Corners restored() const {
    Corners result = corners;
    for (std::uint32_t& corner : result) corner = vertices[corner];
    return result;
  }

  std::vector<std::uint32_t> vertices;
  Corners corners;
};

/// For each vertex, the one at the same place that cover raises most.
std::vector<std::uint32_t> highestTwins(const CoverMesh& mesh, const Triangles& triangles) {
  std::size_t count = 0;
  for (const Corners& part : triangles) {
    if (!part.empty()) count = std::max<std::size_t>(count, std::ranges::max(part) + 1);
  }
  std::vector<std::uint32_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  const auto place = [&](std::uint32_t i) {
    const vec3 p = mesh.vertices[i].position;
    return std::array{p.x, p.y, p.z};
  };
  std::ranges::stable_sort(all, {}, [&](std::uint32_t i) {
    return std::tuple(place(i), mesh.vertices[i].capacity <= 0, -mesh.vertices[i].coverNormal.y);
  });
  std::vector<std::uint32_t> twins(count);
  for (std::size_t i = 0; i < count; ++i)
    twins[all[i]] = i > 0 && place(all[i]) == place(all[i - 1]) ? twins[all[i - 1]] : all[i];
  return twins;
}

/// The triangles of one part that touch each other.
struct Piece {
  std::size_t part;
  Corners corners;
  Measures given;

  /// A speck may vanish. A rope or a twig could too, with hardly any error, so it stays as it is.
  void simplify(const CoverMesh& mesh, float error, unsigned options) {
    if (given.span() < 2 * error) corners.clear();
    if (corners.empty()) return;
    Renumbered own(corners);
    std::vector<vec3> points;
    points.reserve(own.vertices.size());
    for (const std::uint32_t vertex : own.vertices) points.push_back(mesh.vertices[vertex].position);
    const float extent = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(vec3));
    own.corners.resize(meshopt_simplify(own.corners.data(), own.corners.data(), own.corners.size(), &points[0].x,
                                        points.size(), sizeof(vec3), 0, error / extent, options, nullptr));
    Corners simpler = own.restored();
    const Measures left = measure(mesh, simpler);
    if (left.area > 0.6 * given.area && left.span() > given.span() - 3 * error) corners = std::move(simpler);
  }
};

std::vector<Piece> piecesOf(const CoverMesh& mesh, const Triangles& triangles) {
  std::vector<Piece> pieces;
  for (std::size_t part = 0; part < triangles.size(); ++part) {
    for (const Corners& own : connectedPieces(mesh, triangles[part])) pieces.push_back({part, own, measure(mesh, own)});
  }
  return pieces;
}

/// What faces the middle of a mesh, such as the inside of a wall, mostly lies behind what faces away from it.
void putOutsideFirst(const CoverMesh& mesh, Corners& corners) {
  const vec3 middle = measure(mesh, corners).bounds.centre();
  std::array<Corners, 2> sides;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return mesh.vertices[corners[i + corner]].position - middle; };
    const vec3 across = glm::cross(at(1) - at(0), at(2) - at(0));
    Corners& side = sides[glm::dot(across, at(0)) < -0.4F * glm::length(across) * glm::length(at(0)) ? 1 : 0];
    side.insert(side.end(), {corners[i], corners[i + 1], corners[i + 2]});
  }
  std::ranges::copy(sides[1], std::ranges::copy(sides[0], corners.begin()).out);
}

}  // namespace

Triangles connectedPieces(const CoverMesh& mesh, const Corners& corners) {
  const Renumbered own(corners);
  std::vector<std::uint32_t> order(own.vertices.size());
  std::iota(order.begin(), order.end(), 0);
  DisjointSets sets{order};
  const auto place = [&](std::uint32_t i) {
    const vec3 p = mesh.vertices[own.vertices[i]].position;
    return std::array{p.x, p.y, p.z};
  };
  std::ranges::sort(order, {}, place);
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (place(order[i]) == place(order[i - 1])) sets.join(order[i], order[i - 1]);
  }
  for (std::size_t i = 0; i < corners.size(); ++i) sets.join(own.corners[i], own.corners[i - i % 3]);
  std::map<std::uint32_t, Corners> byRoot;
  for (std::size_t i = 0; i < corners.size(); ++i) byRoot[sets.rootOf(own.corners[i])].push_back(corners[i]);
  Triangles pieces;
  for (auto& [root, piece] : byRoot) pieces.push_back(std::move(piece));
  return pieces;
}

float typicalEdge(const CoverMesh& mesh, const Triangles& triangles) {
  Measures all;
  for (const Corners& part : triangles) all.add(mesh, part);
  return all.area > 0 ? static_cast<float>(all.edgeTimesArea / all.area) : 0;
}

std::vector<Simplified> simplify(const CoverMesh& mesh, const Triangles& triangles, float size) {
  // Colour and cover live on vertices, so longer edges are an error too, even where the surface is flat.
  constexpr float kErrorPerEdge = 1.0F / 20;
  const float givenEdge = typicalEdge(mesh, triangles);
  std::vector<Piece> pieces = piecesOf(mesh, triangles);
  std::vector<Simplified> levels;
  for (const float share : {0.002F, 0.005F, 0.011F, 0.022F, 0.045F}) {
    Triangles simpler(triangles.size());
    for (Piece& piece : pieces) {
      piece.simplify(mesh, share * size, triangles.size() > 1 ? meshopt_SimplifyLockBorder : 0);
      simpler[piece.part].insert(simpler[piece.part].end(), piece.corners.begin(), piece.corners.end());
    }
    if (countOf(simpler) == 0 ||
        countOf(simpler) > countOf(levels.empty() ? triangles : levels.back().triangles) * 5 / 6)
      continue;
    const float error = std::max(share * size, kErrorPerEdge * (typicalEdge(mesh, simpler) - givenEdge));
    levels.push_back({std::move(simpler), error});
  }
  return levels;
}

Triangles joinSeams(const CoverMesh& mesh, Triangles triangles) {
  const std::vector<std::uint32_t> twins = highestTwins(mesh, triangles);
  for (Corners& part : triangles) {
    for (std::uint32_t& corner : part) corner = twins[corner];
  }
  return triangles;
}

void orderForDrawing(const CoverMesh& mesh, Triangles& triangles) {
  constexpr unsigned kCachedVertices = 16;
  for (Corners& part : triangles) {
    Renumbered own(part);
    meshopt_optimizeVertexCacheFifo(own.corners.data(), own.corners.data(), own.corners.size(), own.vertices.size(),
                                    kCachedVertices);
    part = own.restored();
    putOutsideFirst(mesh, part);
  }
}

}  // namespace thaw::toon
