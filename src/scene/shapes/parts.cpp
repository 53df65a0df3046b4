#include "scene/shapes/parts.hpp"

#include <algorithm>

namespace thaw::scene::kit {
namespace {

struct Polyhedron {
  std::vector<vec3> corners;
  std::vector<std::vector<std::uint32_t>> faces;  ///< The corners on each plane, in no order.
};

/// The points p for which dot(p, plane) is at most 1 for every plane.
Polyhedron intersect(const std::vector<glm::dvec3>& planes) {
  Polyhedron result;
  result.faces.resize(planes.size());
  for (std::size_t a = 0; a < planes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const glm::dvec3 corner = glm::dvec3(1) * glm::inverse(glm::dmat3(planes[a], planes[b], planes[c]));
        if (!std::ranges::all_of(planes, [&](glm::dvec3 plane) { return glm::dot(corner, plane) < 1 + 1e-9; }))
          continue;
        for (const std::size_t face : {a, b, c})
          result.faces[face].push_back(static_cast<std::uint32_t>(result.corners.size()));
        result.corners.emplace_back(corner);
      }
    }
  }
  return result;
}

}  // namespace

Solid sawnLog(vec3 from, vec3 to, float radius, Color color, Random& random) {
  const vec3 along = glm::normalize(to - from);
  const Color side = varied(color, random, 0.13F);
  const Color end = varied(kCutWood, random, 0.08F);
  const float taper = 1 + random.around(0.07F);

  return tube({{from, radius * taper * 0.82F, side},
               {from + along * radius * 0.05F, radius * taper},
               {to - along * radius * 0.05F, radius / taper},
               {to, radius / taper * 0.82F}},
              8)
      .paintFaces([&](vec3 p) {
        return std::abs(glm::dot(p - (from + to) / 2.0F, along)) > glm::distance(from, to) / 2 - 0.01F * radius ? end
                                                                                                                : side;
      })
      .crease(0.85F);
}

Solid stake(vec3 foot, vec3 top, float radius, Color color) {
  const float length = glm::distance(foot, top);
  return lathe({{radius * 1.08F, 0, color},
                {radius, length - radius * 0.4F, glm::mix(color, kCutWood, 0.5F)},
                {radius * 0.7F, length - radius * 0.05F},
                {0, length}},
               7)
      .shade([&](vec3 p, Color wood) { return p.y == 0 ? wood * 0.7F : wood; })
      .aim(foot, top);
}

Solid stone(int facets, Random& random) {
  // The planes spiral round the stone, so that no side is left open.
  std::vector<glm::dvec3> planes;
  const float start = random.around(kPi);
  for (int facet = 0; facet < facets; ++facet) {
    const float y = 1 - share(2 * facet + 1, facets);
    const vec2 out = headingVector(start + 2.4F * static_cast<float>(facet)) * std::sqrt(1 - y * y);
    const vec3 normal = glm::normalize(atHeight(out, y) + jitter(random, vec3(0.2F)));
    planes.emplace_back(normal / random.between(0.78F, 0.94F));
  }
  Polyhedron rough = intersect(planes);
  std::vector<vec3>& points = rough.corners;

  std::vector<Solid::Face> faces;
  for (std::size_t facet = 0; facet < planes.size(); ++facet) {
    std::vector<std::uint32_t>& outline = rough.faces[facet];
    if (outline.empty()) continue;
    vec3 middle(0);
    for (const std::uint32_t corner : outline) middle += points[corner] / static_cast<float>(outline.size());
    const vec3 normal(glm::normalize(planes[facet]));
    const vec3 first = points[outline[0]] - middle;
    std::ranges::sort(outline, {}, [&](std::uint32_t corner) {
      const vec3 out = points[corner] - middle;
      return std::atan2(glm::dot(glm::cross(normal, first), out), glm::dot(first, out));
    });

    // Each facet stands a little proud of its edges, which wears them round.
    const Color tone = varied(Color(1), random, 0.11F);
    const auto inner = static_cast<std::uint32_t>(points.size());
    const auto count = static_cast<std::uint32_t>(outline.size());
    const float proud = 0.02F * glm::length(first);
    for (const std::uint32_t corner : outline)
      points.push_back(glm::mix(points[corner], middle, 0.22F) + normal * proud);
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t next = (i + 1) % count;
      faces.push_back({{outline[i], outline[next], inner + next}, {tone * 1.08F, tone * 1.08F, tone}});
      faces.push_back({{outline[i], inner + next, inner + i}, {tone * 1.08F, tone, tone}});
      if (i >= 2) faces.push_back({{inner, inner + i - 1, inner + i}, {tone, tone, tone}});
    }
  }
  return Solid(std::move(points), std::move(faces)).crease(0.75F);
}

Solid collar(float radius, float thickness, Color color) {
  return lathe({{radius - thickness, 0, color},
                {radius + thickness * 0.2F, -thickness},
                {radius + thickness, 0},
                {radius + thickness * 0.2F, thickness}},
               9, Ends::Joined)
      .crease(1.7F);
}

void addHangingLamp(io::Mesh& mesh, vec3 flame, float size) {
  const auto add = [&](Solid solid) { solid.scale(vec3(size)).move(flame).addTo(mesh); };
  add(lathe({{0.105F, -0.13F, kFlame}, {0.125F, -0.02F}, {0.15F, 0.12F}}, 4)
          .shade([](vec3 p, Color color) { return std::abs(p.y) < 0.1F ? rgb(0xffd458) : color; })
          .glow(2.2F)
          .bare());
  add(lathe({{0.03F, -0.2F, kIron}, {0.135F, -0.155F}, {0.135F, -0.125F}}, 4).bare());
  add(lathe({{0.21F, 0.11F, kIron}, {0.21F, 0.135F}, {0.08F, 0.21F}, {0.035F, 0.28F}}, 4));
  add(collar(0.035F, 0.01F, kIron).turnX(kPi / 2).move({0, 0.305F, 0}).bare());
  for (const vec2 corner : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
    add(beam(atHeight(corner * 0.076F, -0.13F), atHeight(corner * 0.108F, 0.12F), vec2(0.02F)).paint(kIron).bare());
  }
}

}  // namespace thaw::scene::kit
