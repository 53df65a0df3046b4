#include "effects/toon/silhouette.hpp"

#include "effects/toon/simplify.hpp"

namespace thaw::toon {
namespace {

bool facesOutwards(const CoverMesh& mesh, const std::vector<std::uint32_t>& corners) {
  Box bounds;
  for (const std::uint32_t corner : corners) bounds.add(mesh.vertices[corner].position);
  const auto forEachTriangle = [&](auto visit) {
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const auto at = [&](std::size_t n) { return glm::dvec3(mesh.vertices[corners[i + n]].position); };
      visit((at(0) + at(1) + at(2)) / 3.0, glm::cross(at(1) - at(0), at(2) - at(0)));
    }
  };
  double area = 0;
  glm::dvec3 moment(0);
  forEachTriangle([&](glm::dvec3 middle, glm::dvec3 across) {
    area += glm::length(across);
    moment += middle * glm::length(across);
  });
  if (!(area > 0)) return true;

  // Each triangle spans a volume with the centroid, which is negative if the triangle faces it.
  double signedVolume = 0;
  double volume = 0;
  forEachTriangle([&](glm::dvec3 middle, glm::dvec3 across) {
    const double own = glm::dot(middle - moment / area, across);
    signedVolume += own;
    volume += std::abs(own);
  });
  constexpr double kFlatness = 1e-5;
  constexpr double kMostlyInwards = -0.5;
  return volume > kFlatness * area * glm::length(bounds.size()) && signedVolume > kMostlyInwards * volume;
}

}  // namespace

void dropHullsWithNoSilhouette(CoverMesh& mesh, const Triangles& triangles, bool dense) {
  const auto judge = [&](const Triangles& pieces) {
    for (const auto& piece : pieces) {
      if (facesOutwards(mesh, piece)) continue;
      for (const std::uint32_t corner : piece) mesh.vertices[corner].hull = vec3(0);
    }
  };
  if (dense) return judge(triangles);
  Triangles all(1);
  for (const auto& part : triangles) all[0].insert(all[0].end(), part.begin(), part.end());
  judge(connectedPieces(mesh, all[0]));
}

}  // namespace thaw::toon
