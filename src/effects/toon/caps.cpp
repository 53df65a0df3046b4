#include "effects/toon/caps.hpp"

#include <algorithm>
#include <map>

namespace thaw::toon {
namespace {

/// The Y of the cover's normal on the line round a cap. Next to that line the normals are bent apart, so that the cover
/// is deep right up to its lip, and the lip shelters what is under it.
constexpr float kCapEdge = 0.52F;
constexpr float kLeastAbove = 0.78F;
constexpr float kMostBelow = 0;
/// Outweighs the unit vectors that the lip's edges add to its direction at each level of detail.
constexpr float kLipSteadiness = 100;

void bendNormal(CoverVertex& vertex, bool above) {
  const float y = above ? kLeastAbove : kMostBelow;
  if ((vertex.coverNormal.y > y) == above) return;
  const float level = glm::length(xz(vertex.coverNormal));
  if (level > 1e-4F) vertex.coverNormal = atHeight(xz(vertex.coverNormal) * std::sqrt(1 - y * y) / level, y);
}

/// Each leader's cover normal, averaged with those like it within `reach`, so that small bumps do not fray the line.
std::vector<vec3> smoothedNormals(const CoverMesh& mesh, const Triangles& triangles,
                                  const std::vector<std::uint32_t>& leaders, float reach) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, float>> links;
  for (const auto& corners : triangles) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t a = leaders[corners[i]];
      const std::uint32_t b = leaders[corners[i - i % 3 + (i + 1) % 3]];
      const CoverVertex& from = mesh.vertices[a];
      const CoverVertex& to = mesh.vertices[b];
      const float pull = std::max(1 - glm::distance(from.position, to.position) / reach, 0.0F) *
                         glm::smoothstep(0.8F, 0.95F, glm::dot(from.coverNormal, to.coverNormal));
      if (pull > 0 && from.capacity >= 0) links.emplace_back(a, b, pull);
    }
  }
  std::vector<vec3> normals(leaders.size());
  std::ranges::transform(mesh.vertices, normals.begin(), &CoverVertex::coverNormal);
  for (int round = 0; round < 4; ++round) {
    std::vector<vec3> sums = normals;
    for (const auto& [a, b, pull] : links) {
      sums[a] += pull * normals[b];
      sums[b] += pull * normals[a];
    }
    std::ranges::transform(sums, normals.begin(), [](vec3 sum) { return sum / std::max(glm::length(sum), 1e-12F); });
  }
  return normals;
}

class CapCutter {
 public:
  CapCutter(CoverMesh& mesh, const std::vector<std::uint32_t>& leaders)
      : mesh_(mesh), leaders_(leaders), nearLine_(leaders.size()) {}

  void cut(std::array<std::uint32_t, 3> corners, std::vector<std::uint32_t>& out) {
    const auto count = std::ranges::count_if(corners, [&](std::uint32_t corner) { return isAbove(corner); });
    if (count % 3 == 0 || mesh_.vertices[corners[0]].capacity < 0) {
      out.insert(out.end(), corners.begin(), corners.end());
      return;
    }
    const bool loneAbove = count == 1;
    while (isAbove(corners[0]) != loneAbove) corners = {corners[1], corners[2], corners[0]};
    const auto [lone, next, last] = corners;
    const std::uint32_t nearNext = crossing(lone, next, !loneAbove);
    out.insert(out.end(), {lone, crossing(lone, next, loneAbove), crossing(lone, last, loneAbove), nearNext, next, last,
                           nearNext, last, crossing(lone, last, !loneAbove)});
    for (const std::uint32_t corner : corners) nearLine_[leaders_[corner]] = true;
  }

  /// Bends the normals of the mesh's own vertices, and takes the depth from those below the line.
  void finish() {
    for (std::uint32_t i = 0; i < leaders_.size(); ++i) {
      CoverVertex& vertex = mesh_.vertices[i];
      if (vertex.capacity < 0) continue;
      if (nearLine_[leaders_[i]] || !isAbove(i)) bendNormal(vertex, isAbove(i));
      if (!isAbove(i)) vertex.capacity = 0;
    }
  }

 private:
  [[nodiscard]] float heightOf(std::uint32_t vertex) const { return mesh_.vertices[vertex].coverNormal.y - kCapEdge; }
  [[nodiscard]] bool isAbove(std::uint32_t vertex) const { return heightOf(vertex) > 0; }

  /// One of the two vertices where the line crosses an edge.
  std::uint32_t crossing(std::uint32_t a, std::uint32_t b, bool above) {
    if (!isAbove(a)) std::swap(a, b);
    const auto [entry, isNew] = crossings_.try_emplace({a, b}, mesh_.vertices.size());
    if (isNew) {
      // Keeping off the ends leaves no slivers.
      const float along = std::clamp(heightOf(a) / (heightOf(a) - heightOf(b)), 0.1F, 0.9F);
      CoverVertex upper = between(mesh_.vertices[a], mesh_.vertices[b], along);
      CoverVertex lower = upper;
      bendNormal(upper, true);
      bendNormal(lower, false);
      lower.capacity = 0;
      // The lip faces downhill, however the line wriggles.
      upper.outward = kLipSteadiness * atHeight(xz(lower.coverNormal), -0.35F);
      mesh_.vertices.insert(mesh_.vertices.end(), {upper, lower});
    }
    return entry->second + (above ? 0 : 1);
  }

  CoverMesh& mesh_;
  const std::vector<std::uint32_t>& leaders_;
  std::vector<bool> nearLine_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings_;
};

}  // namespace

Triangles cutCaps(CoverMesh& mesh, const Triangles& triangles, const std::vector<std::uint32_t>& leaders, float size) {
  const std::vector<vec3> normals = smoothedNormals(mesh, triangles, leaders, size / 5);
  for (std::size_t i = 0; i < leaders.size(); ++i) mesh.vertices[i].coverNormal = normals[leaders[i]];
  CapCutter cutter(mesh, leaders);
  Triangles pieces;
  for (const auto& part : triangles) {
    auto& out = pieces.emplace_back();
    for (std::size_t i = 0; i < part.size(); i += 3) cutter.cut({part[i], part[i + 1], part[i + 2]}, out);
  }
  cutter.finish();
  return pieces;
}

}  // namespace thaw::toon
