#include "world/props/solid.hpp"

#include <algorithm>
#include <map>

namespace thaw::scene::kit {
namespace {

constexpr Color kWhite{1, 1, 1};

std::vector<vec3> circle(vec3 centre, vec3 x, vec3 z, float radius, int sides) {
  if (radius <= 0) return {centre};
  std::vector<vec3> points;
  for (int side = 0; side < sides; ++side) {
    const vec2 out = headingVector(kPi * share(2 * side + 1, sides)) * radius;
    points.push_back(centre + x * out.x + z * out.y);
  }
  return points;
}

vec3 levelAcross(vec3 along) {
  return std::abs(along.y) > 0.999F ? glm::normalize(glm::cross(along, vec3(0, 0, 1)))
                                    : glm::normalize(glm::cross(vec3(0, 1, 0), along));
}

vec3 tangentAt(const std::vector<vec3>& path, std::size_t i) {
  return glm::normalize(path[std::min(i + 1, path.size() - 1)] - path[i == 0 ? 0 : i - 1]);
}

}  // namespace

std::array<std::uint8_t, 4> toBytes(Color color) {
  const vec3 levels = glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F);
  return {static_cast<std::uint8_t>(levels.x), static_cast<std::uint8_t>(levels.y), static_cast<std::uint8_t>(levels.z),
          255};
}

Color varied(Color color, Random& random, float amount) {
  const float light = 1 + random.around(amount);
  const float warmth = random.around(amount * 0.3F);
  return color * light * vec3(1 + warmth, 1, 1 - warmth);
}

vec3 jitter(Random& random, vec3 limit) {
  return vec3{random.around(limit.x), random.around(limit.y), random.around(limit.z)};
}

Solid& Solid::warp(const std::function<vec3(vec3)>& to) {
  for (vec3& point : points_) point = to(point);
  return *this;
}

Solid& Solid::move(vec3 by) {
  return warp([&](vec3 p) { return p + by; });
}

Solid& Solid::scale(vec3 by) {
  return warp([&](vec3 p) { return p * by; });
}

Solid& Solid::turn(int from, int to, float angle) {
  const float cosine = std::cos(angle);
  const float sine = std::sin(angle);
  for (vec3& point : points_) {
    const vec3 old = point;
    point[from] = old[from] * cosine - old[to] * sine;
    point[to] = old[from] * sine + old[to] * cosine;
  }
  return *this;
}

Solid& Solid::turnX(float angle) { return turn(1, 2, angle); }
Solid& Solid::turnY(float angle) { return turn(2, 0, angle); }
Solid& Solid::turnZ(float angle) { return turn(0, 1, angle); }

Solid& Solid::aim(vec3 from, vec3 to) {
  const vec3 along = glm::normalize(to - from);
  const vec3 across = levelAcross(along);
  const mat3 frame(across, along, glm::cross(across, along));
  return warp([&](vec3 p) { return from + frame * p; });
}

Solid& Solid::roughen(Random& random, vec3 limit) {
  return warp([&](vec3 p) { return p + jitter(random, limit); });
}

Solid& Solid::paint(Color color) {
  return paintFaces([&](vec3) { return color; });
}

Solid& Solid::shade(const std::function<Color(vec3, Color)>& to) {
  for (Face& face : faces_) {
    for (std::size_t i = 0; i < 3; ++i) face.colors[i] = to(points_[face.corners[i]], face.colors[i]);
  }
  return *this;
}

Solid& Solid::paintFaces(const std::function<Color(vec3)>& to) {
  for (auto& [corners, colors] : faces_) {
    colors.fill(to((points_[corners[0]] + points_[corners[1]] + points_[corners[2]]) / 3.0F));
  }
  return *this;
}

Solid& Solid::glow(float strength) {
  glow_ = strength;
  return *this;
}

Solid& Solid::bare() {
  finish_ = Finish::Bare;
  return *this;
}

Solid& Solid::packedSnow() {
  finish_ = Finish::PackedSnow;
  return *this;
}

Solid& Solid::crease(float angle) {
  crease_ = angle;
  return *this;
}

void Solid::addTo(Mesh& mesh) const {
  struct Wedge {
    vec3 normal;
    float angle;
  };
  std::vector<std::vector<Wedge>> wedges(points_.size());
  std::vector<vec3> normals;
  float volume = 0;
  for (const Face& face : faces_) {
    const auto corner = [&](std::size_t i) { return points_[face.corners[i % 3]]; };
    const vec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    volume += glm::dot(across, corner(0) - points_[0]);
    normals.push_back(glm::normalize(across));
    for (std::size_t i = 0; i < 3; ++i) {
      const float along = glm::dot(corner(i + 1) - corner(i), corner(i + 2) - corner(i));
      wedges[face.corners[i]].push_back({normals.back(), std::atan2(glm::length(across), along)});
    }
  }

  const bool insideOut = volume < 0;
  const float leastAgreement = std::cos(crease_) - 1e-4F;
  std::vector<std::vector<std::uint32_t>> made(points_.size());
  for (std::size_t face = 0; face < faces_.size(); ++face) {
    for (std::size_t n = 0; n < 3; ++n) {
      const std::size_t i = insideOut ? 2 - n : n;
      const std::uint32_t point = faces_[face].corners[i];
      vec3 sum(0);
      for (const Wedge& wedge : wedges[point]) {
        if (glm::dot(wedge.normal, normals[face]) >= leastAgreement) sum += wedge.normal * wedge.angle;
      }
      const Vertex vertex{.position = points_[point],
                          .normal = glm::normalize(insideOut ? -sum : sum),
                          .color = toBytes(faces_[face].colors[i]),
                          .glow = glow_,
                          .finish = finish_};
      const auto same = std::ranges::find_if(made[point], [&](std::uint32_t other) {
        return mesh.vertices[other].normal == vertex.normal && mesh.vertices[other].color == vertex.color;
      });
      if (same != made[point].end()) {
        mesh.indices.push_back(*same);
        continue;
      }
      made[point].push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.indices.push_back(made[point].back());
      mesh.vertices.push_back(vertex);
    }
  }
}

Solid loft(const std::vector<Ring>& rings, Ends ends) {
  std::vector<vec3> points;
  std::vector<std::size_t> starts;
  for (const Ring& ring : rings) {
    starts.push_back(points.size());
    points.insert(points.end(), ring.points.begin(), ring.points.end());
  }
  const auto at = [&](std::size_t ring, std::size_t side) {
    return static_cast<std::uint32_t>(starts[ring] + side % rings[ring].points.size());
  };

  std::vector<Solid::Face> faces;
  Color color = rings.front().color.value_or(kWhite);
  const auto face = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (a != b && b != c && c != a) faces.push_back({{a, b, c}, {color, color, color}});
  };
  const std::size_t last = rings.size() - 1;
  const bool capped = ends == Ends::Capped;
  for (std::size_t i = 2; capped && i < rings[0].points.size(); ++i) face(at(0, 0), at(0, i), at(0, i - 1));
  for (std::size_t ring = 0; ring <= last; ++ring) {
    color = rings[ring].color.value_or(color);
    if (ring == last && capped) break;
    const std::size_t next = ring == last ? 0 : ring + 1;
    for (std::size_t i = 0; i < std::max(rings[ring].points.size(), rings[next].points.size()); ++i) {
      face(at(ring, i), at(ring, i + 1), at(next, i + 1));
      face(at(ring, i), at(next, i + 1), at(next, i));
    }
  }
  for (std::size_t i = 2; capped && i < rings[last].points.size(); ++i) face(at(last, 0), at(last, i - 1), at(last, i));
  return {std::move(points), std::move(faces)};
}

Solid lathe(const std::vector<Turning>& profile, int sides, Ends ends) {
  std::vector<Ring> rings;
  rings.reserve(profile.size());
  for (const auto& [radius, y, color] : profile) {
    rings.push_back({circle({0, y, 0}, {1, 0, 0}, {0, 0, 1}, radius, sides), color});
  }
  return loft(rings, ends);
}

Solid tube(const std::vector<Knot>& path, int sides) {
  std::vector<vec3> centres(path.size());
  std::ranges::transform(path, centres.begin(), &Knot::at);
  std::vector<Ring> rings;
  vec3 across = levelAcross(tangentAt(centres, 0));
  for (std::size_t i = 0; i < path.size(); ++i) {
    const vec3 along = tangentAt(centres, i);
    across = glm::normalize(across - along * glm::dot(across, along));
    rings.push_back({circle(centres[i], across, glm::cross(across, along), path[i].radius, sides), path[i].color});
  }
  return loft(rings);
}

Solid sweep(const std::vector<vec2>& outline, const std::vector<vec3>& path, vec3 across) {
  std::vector<Ring> rings(path.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    const vec3 up = glm::normalize(glm::cross(tangentAt(path, i), across));
    for (const vec2 p : outline) rings[i].points.push_back(path[i] + across * p.x + up * p.y);
  }
  return loft(rings);
}

Solid block(vec3 size, float bevel) {
  const vec3 half = size * 0.5F;
  const auto level = [&](float y, float inset) {
    const float x = half.x - inset;
    const float z = half.z - inset;
    return Ring{{{x, y, z}, {x, y, -z}, {-x, y, -z}, {-x, y, z}}};
  };
  std::vector<Ring> rings{level(-half.y, 0), level(half.y - bevel, 0)};
  if (bevel > 0) rings.push_back(level(half.y, bevel));
  return loft(rings).crease(0.5F);
}

Solid pad(vec3 size, float bevel, ivec2 cells) {
  const vec3 half = size * 0.5F;
  const auto section = [&](float x, float top) {
    Ring ring{{{x, -half.y, -half.z}, {x, -half.y, half.z}, {x, top - bevel, half.z}}};
    for (int row = 0; row <= cells.y; ++row) {
      ring.points.emplace_back(x, top, (half.z - bevel) * (1 - 2 * share(row, cells.y)));
    }
    ring.points.emplace_back(x, top - bevel, -half.z);
    return ring;
  };
  std::vector<Ring> rings{section(-half.x, half.y - bevel)};
  for (int column = 0; column <= cells.x; ++column) {
    rings.push_back(section((half.x - bevel) * (2 * share(column, cells.x) - 1), half.y));
  }
  rings.push_back(section(half.x, half.y - bevel));
  return loft(rings);
}

Solid beam(vec3 from, vec3 to, vec2 section) {
  const float length = glm::distance(from, to);
  return block({section.x, length, section.y}).move({0, length / 2, 0}).aim(from, to);
}

Solid globe(float radius, int sides) {
  const int stacks = sides / 2;
  std::vector<Turning> profile;
  for (int stack = 0; stack <= stacks; ++stack) {
    const vec2 p = headingVector(kPi * share(stack, stacks)) * radius;
    profile.push_back({stack == stacks ? 0 : p.x, -p.y});
  }
  return lathe(profile, sides).crease(kPi);
}

Solid geode(int splits) {
  std::vector<vec3> points{{0, 1, 0}, {0, -1, 0}};
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (std::uint32_t i = 0; i < 10; ++i) {
    const bool upper = i % 2 == 0;
    points.push_back(glm::normalize(atHeight(headingVector(static_cast<float>(i) * kPi / 5), upper ? 0.5F : -0.5F)));
    const std::uint32_t from = 2 + (upper ? i : (i + 2) % 10);
    const std::uint32_t to = 2 + (upper ? (i + 2) % 10 : i);
    triangles.push_back({i % 2, from, to});
    triangles.push_back({from, 2 + (i + 1) % 10, to});
  }
  for (int split = 0; split < splits; ++split) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    const auto middle = [&](std::uint32_t a, std::uint32_t b) {
      const auto [entry, added] = middles.try_emplace(std::minmax(a, b), static_cast<std::uint32_t>(points.size()));
      if (added) points.push_back(glm::normalize(points[a] + points[b]));
      return entry->second;
    };
    std::vector<std::array<std::uint32_t, 3>> finer;
    for (const auto& [a, b, c] : triangles) {
      const std::uint32_t ab = middle(a, b);
      const std::uint32_t bc = middle(b, c);
      const std::uint32_t ca = middle(c, a);
      finer.insert(finer.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    }
    triangles = std::move(finer);
  }
  std::vector<Solid::Face> faces;
  faces.reserve(triangles.size());
  for (const auto& corners : triangles) faces.push_back({corners, {kWhite, kWhite, kWhite}});
  return {std::move(points), std::move(faces)};
}

}  // namespace thaw::scene::kit
