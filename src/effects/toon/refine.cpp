#include "effects/toon/refine.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "base/noise.hpp"

namespace thaw::toon {
namespace {

SkinWeights middleOf(const SkinWeights& a, const SkinWeights& b) {
  std::vector<std::pair<float, int>> pulls;
  for (const SkinWeights* end : {&a, &b}) {
    for (int i = 0; i < 4; ++i) {
      const auto same = std::ranges::find(pulls, end->joints[i], &std::pair<float, int>::second);
      (same == pulls.end() ? pulls.emplace_back(0, end->joints[i]) : *same).first += end->weights[i];
    }
  }
  std::ranges::sort(pulls, std::greater());
  pulls.resize(4);
  SkinWeights middle;
  for (int i = 0; i < 4; ++i) std::tie(middle.weights[i], middle.joints[i]) = pulls[i];
  middle.weights /= glm::dot(middle.weights, vec4(1));
  return middle;
}

class Splitter {
 public:
  Splitter(CoverMesh& mesh, bool upright) : mesh_(mesh), upright_(upright) {}

  void mark(const std::uint32_t* corners, float edge) {
    const vec3 across = glm::cross(at(corners[1]) - at(corners[0]), at(corners[2]) - at(corners[0]));
    const float twiceArea = glm::length(across);
    const bool sliver = twiceArea < 0.3F * edge * edge;
    if (mesh_.vertices[corners[0]].capacity < 0 || (sliver && across.y <= 0.5F * twiceArea)) return;
    if (upright_ && across.y < -0.5F * twiceArea) return;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t a = corners[i];
      const std::uint32_t b = corners[(i + 1) % 3];
      if (glm::distance(at(a), at(b)) > (sliver ? 2.5F : 1) * edge) marked_.insert(placeOf(a, b));
    }
  }

  /// Cuts the longest marked edge first, which keeps triangles well shaped.
  void split(std::array<std::uint32_t, 3> corners, std::array<bool, 3> original, std::vector<std::uint32_t>& out) {
    std::size_t cut = 0;
    float longest = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const float length = glm::distance(at(corners[i]), at(corners[(i + 1) % 3]));
      if (!original[i] || length <= longest || !marked_.contains(placeOf(corners[i], corners[(i + 1) % 3]))) continue;
      cut = i;
      longest = length;
    }
    if (longest == 0) {
      out.insert(out.end(), corners.begin(), corners.end());
      return;
    }
    const std::size_t next = (cut + 1) % 3;
    const std::size_t last = (cut + 2) % 3;
    const std::uint32_t middle = middleVertex(corners[cut], corners[next]);
    split({corners[cut], middle, corners[last]}, {false, false, original[last]}, out);
    split({middle, corners[next], corners[last]}, {false, original[next], false}, out);
  }

 private:
  [[nodiscard]] vec3 at(std::uint32_t vertex) const { return mesh_.vertices[vertex].position; }

  /// Names an edge by where its middle is, so that both sides of a seam agree.
  [[nodiscard]] std::uint64_t placeOf(std::uint32_t a, std::uint32_t b) const {
    const glm::uvec3 bits = glm::floatBitsToUint(at(a) + at(b) + 0.0F);
    return (std::uint64_t{hashBits(bits.x) + bits.y} << 32U) | (hashBits(bits.y) + bits.z);
  }

  std::uint32_t middleVertex(std::uint32_t a, std::uint32_t b) {
    const std::uint64_t key = (std::uint64_t{std::min(a, b)} << 32U) | std::max(a, b);
    const auto [entry, isNew] = middles_.try_emplace(key, mesh_.vertices.size());
    if (isNew) mesh_.vertices.push_back(between(mesh_.vertices[a], mesh_.vertices[b], 0.5F));
    if (isNew && !mesh_.skin.empty()) mesh_.skin.push_back(middleOf(mesh_.skin[a], mesh_.skin[b]));
    return entry->second;
  }

  CoverMesh& mesh_;
  bool upright_;
  std::unordered_set<std::uint64_t> marked_;
  std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

}  // namespace

CoverVertex between(const CoverVertex& a, const CoverVertex& b, float along) {
  const auto mixed = [along](auto from, auto to) { return from * (1 - along) + to * along; };
  const auto turned = [&](vec3 from, vec3 to) {
    return glm::length(mixed(from, to)) > 1e-4F ? glm::normalize(mixed(from, to)) : from;
  };
  CoverVertex result = a;
  result.position = mixed(a.position, b.position);
  result.glow = mixed(a.glow, b.glow);
  result.normal = turned(a.normal, b.normal);
  result.coverNormal = turned(a.coverNormal, b.coverNormal);
  result.hull = mixed(a.hull, b.hull);
  result.sharpness = mixed(a.sharpness, b.sharpness);
  result.uv = mixed(a.uv, b.uv);
  result.outward = mixed(a.outward, b.outward);
  for (std::size_t i = 0; i < 4; ++i) {
    const float level = mixed(static_cast<float>(a.color[i]), static_cast<float>(b.color[i]));
    result.color[i] = static_cast<std::uint8_t>(std::lround(level));
  }
  return result;
}

Triangles refine(CoverMesh& mesh, const Triangles& triangles, float edge, bool upright) {
  Splitter splitter(mesh, upright);
  for (const auto& part : triangles) {
    for (std::size_t i = 0; i < part.size(); i += 3) splitter.mark(&part[i], edge);
  }
  Triangles finer;
  for (const auto& part : triangles) {
    auto& out = finer.emplace_back();
    for (std::size_t i = 0; i < part.size(); i += 3)
      splitter.split({part[i], part[i + 1], part[i + 2]}, {true, true, true}, out);
  }
  return finer;
}

}  // namespace thaw::toon
