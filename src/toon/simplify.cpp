#include "toon/simplify.hpp"

#include <meshoptimizer.h>

#include <numeric>

namespace thaw::toon {
namespace {

/// meshoptimizer's work on a part grows with the vertices of the whole mesh.
constexpr std::size_t kMostParts = 16;

const float* positionsOf(const Form& form) { return &form.vertices.front().position.x; }

/// How many of the form's vertices the triangles need. Later ones belong to finer levels and to lips.
std::size_t verticesOf(const Triangles& triangles) {
  std::size_t count = 0;
  for (const auto& part : triangles) {
    if (!part.empty()) count = std::max<std::size_t>(count, std::ranges::max(part) + 1);
  }
  return count;
}

struct Measures {
  double area;
  float typicalEdge;
};

Measures measure(const Form& form, const Triangles& triangles) {
  glm::dvec2 sum(0);
  for (const auto& part : triangles) {
    for (std::size_t i = 0; i < part.size(); i += 3) {
      const auto at = [&](std::size_t corner) { return glm::dvec3(form.vertices[part[i + corner]].position); };
      const double longest =
          std::max({glm::distance(at(0), at(1)), glm::distance(at(1), at(2)), glm::distance(at(2), at(0))});
      sum += glm::dvec2(longest, 1) * glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2.0;
    }
  }
  return {sum.y, sum.y > 0 ? static_cast<float>(sum.x / sum.y) : 0};
}

/// What faces the middle of a mesh, such as the inside of a wall, mostly lies behind what faces away from it.
void putOutsideFirst(const Form& form, std::vector<std::uint32_t>& corners) {
  Box bounds;
  for (const std::uint32_t corner : corners) bounds.add(form.vertices[corner].position);
  std::array<std::vector<std::uint32_t>, 2> sides;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return form.vertices[corners[i + corner]].position - bounds.centre(); };
    const vec3 across = glm::cross(at(1) - at(0), at(2) - at(0));
    auto& side = sides[glm::dot(across, at(0)) < -0.4F * glm::length(across) * glm::length(at(0)) ? 1 : 0];
    side.insert(side.end(), &corners[i], &corners[i] + 3);
  }
  std::ranges::copy(sides[1], std::ranges::copy(sides[0], corners.begin()).out);
}

}  // namespace

float typicalEdge(const Form& form, const Triangles& triangles) { return measure(form, triangles).typicalEdge; }

std::vector<Simplified> simplify(const Form& form, const Triangles& triangles) {
  // Colour and cover live on vertices, so longer edges are an error too, even where the surface is flat.
  constexpr float kErrorPerEdge = 1.0F / 20;
  const std::size_t vertices = verticesOf(triangles);
  if (vertices == 0 || triangles.size() > kMostParts) return {};
  const float extent = meshopt_simplifyScale(positionsOf(form), vertices, sizeof(FormVertex));
  const Measures given = measure(form, triangles);
  const unsigned options = triangles.size() > 1 ? meshopt_SimplifyLockBorder : 0;
  std::vector<Simplified> levels;
  for (const float share : {0.003F, 0.007F, 0.015F, 0.03F, 0.06F}) {
    Simplified level{levels.empty() ? triangles : levels.back().triangles, 0};
    const std::size_t before = countOf(level.triangles);
    for (auto& part : level.triangles) {
      part.resize(meshopt_simplify(part.data(), part.data(), part.size(), positionsOf(form), vertices,
                                   sizeof(FormVertex), 0, share, options, nullptr));
    }
    if (countOf(level.triangles) > before * 5 / 6) continue;
    const Measures left = measure(form, level.triangles);
    // A rope or a twig can vanish with hardly any error.
    if (left.area < 0.6 * given.area) break;
    level.error = std::max(share * extent, kErrorPerEdge * (left.typicalEdge - given.typicalEdge));
    levels.push_back(std::move(level));
  }
  return levels;
}

Triangles joinSeams(const Form& form, Triangles triangles) {
  std::vector<std::uint32_t> all(verticesOf(triangles));
  std::iota(all.begin(), all.end(), 0);
  const auto place = [&](std::uint32_t i) {
    const vec3 p = form.vertices[i].position;
    return std::array{p.x, p.y, p.z};
  };
  std::ranges::stable_sort(all, {}, [&](std::uint32_t i) {
    return std::tuple(place(i), form.vertices[i].holds <= 0, -form.vertices[i].coverNormal.y);
  });
  std::vector<std::uint32_t> kept(all.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    kept[all[i]] = i > 0 && place(all[i]) == place(all[i - 1]) ? kept[all[i - 1]] : all[i];
  for (auto& part : triangles) {
    for (std::uint32_t& corner : part) corner = kept[corner];
  }
  return triangles;
}

void orderForDrawing(const Form& form, Triangles& triangles) {
  if (triangles.size() > kMostParts) return;
  const std::size_t vertices = verticesOf(triangles);
  for (auto& part : triangles) {
    if (part.empty()) continue;
    meshopt_optimizeVertexCacheFifo(part.data(), part.data(), part.size(), vertices, 16);
    putOutsideFirst(form, part);
  }
}

}  // namespace thaw::toon
