#include "effects/toon/form.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "effects/toon/brim.hpp"
#include "effects/toon/simplify.hpp"

namespace thaw::toon {
namespace {

/// A mesh with more triangles is fine enough as it is, and is treated as one smooth patch.
constexpr std::size_t kDenseTriangles = 80'000;
constexpr float kCreaseCosine = 0.66F;
constexpr float kLongestMitre = 1.8F;

vec3 unitOr(vec3 v, vec3 fallback) { return glm::length(v) > 1e-12F ? glm::normalize(v) : fallback; }

/// A mesh with no texture coordinates gets those of a box around it.
vec2 boxUv(const Vertex& vertex, const Box& bounds) {
  const vec3 p = (vertex.position - bounds.min) / glm::max(bounds.size(), 1e-12F);
  const vec3 facing = glm::abs(vertex.normal);
  if (facing.y > std::max(facing.x, facing.z)) return xz(p);
  return {facing.x > facing.z ? 1 - p.z : p.x, 1 - p.y};
}

std::vector<FormVertex> copyVertices(const Mesh& mesh) {
  const bool mapped = std::ranges::any_of(mesh.vertices, [](const Vertex& v) { return v.uv != vec2(0); });
  std::vector<FormVertex> vertices;
  vertices.reserve(mesh.vertices.size());
  for (const Vertex& v : mesh.vertices) {
    const float holds = v.finish == Finish::Open ? glm::length(mesh.bounds.size()) : -1;
    const vec2 uv = mapped ? v.uv : boxUv(v, mesh.bounds);
    vertices.push_back(
        {v.position, v.glow, v.normal, holds, v.weldedNormal, 0, v.weldedNormal, 0, {uv, uv}, vec3(0), v.color});
    vertices.back().color[3] = v.finish == Finish::PackedSnow ? 255 : 0;
  }
  return vertices;
}

/// Calls `visit` with each set of vertices that have the same `key`.
template <class Key, class Visit>
void forEachSet(std::size_t count, Key key, Visit visit) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key);
  for (auto first = order.begin(); first != order.end();) {
    const auto end = std::find_if(first + 1, order.end(), [&](std::uint32_t i) { return key(i) != key(*first); });
    visit(std::span<const std::uint32_t>(first, end));
    first = end;
  }
}

/// The offset that comes nearest to moving all faces at one place out by 1 (Kaczmarz's method).
vec3 mitre(const std::vector<FormVertex>& vertices, std::span<const std::uint32_t> twins) {
  const vec3 welded = vertices[twins.front()].hull;
  vec3 offset = welded;
  for (int round = 0; round < 6; ++round) {
    for (const std::uint32_t twin : twins) {
      const vec3 normal = vertices[twin].normal;
      offset += normal * std::max(1 - glm::dot(offset, normal), 0.0F);
    }
  }
  return unitOr(offset, welded) * std::clamp(glm::length(offset), 1.0F, kLongestMitre);
}

/// Gives the vertices at one place their hull, and a cover normal for each patch that meets there.
void weld(std::vector<FormVertex>& vertices, std::span<const std::uint32_t> twins, const std::vector<float>& areas,
          bool upright) {
  const vec3 hull = mitre(vertices, twins);
  const FormVertex leader = vertices[twins.front()];
  const auto joined = [&](vec3 a, vec3 b) {
    return glm::dot(a, b) > kCreaseCosine || (upright && std::min(a.y, b.y) > 0.5F);
  };
  std::vector<std::uint32_t> waiting(twins.begin(), twins.end());
  while (!waiting.empty()) {
    std::vector<std::uint32_t> patch{waiting.back()};
    waiting.pop_back();
    vec3 sum(0);
    for (std::size_t i = 0; i < patch.size(); ++i) {
      const vec3 normal = vertices[patch[i]].normal;
      sum += normal * areas[patch[i]];
      const auto taken = std::stable_partition(waiting.begin(), waiting.end(),
                                               [&](std::uint32_t v) { return !joined(normal, vertices[v].normal); });
      std::copy(taken, waiting.end(), std::back_inserter(patch));
      waiting.erase(taken, waiting.end());
    }
    for (const std::uint32_t index : patch) {
      FormVertex& vertex = vertices[index];
      vertex.position = leader.position;
      vertex.coverNormal = unitOr(sum, leader.normal);
      vertex.hull = hull;
      vertex.sharpness = glm::smoothstep(1.08F, 1.3F, glm::length(hull));
    }
  }
}

void weldAll(const Mesh& mesh, std::vector<FormVertex>& vertices, bool upright) {
  const float unit = 1 / std::max(glm::length(mesh.bounds.size()), 1e-20F);
  std::vector<float> areas(vertices.size());
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto at = [&](std::size_t i) { return vertices[mesh.indices[first + i]].position * unit; };
    const float area = glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
    for (std::size_t i = 0; i < 3; ++i) areas[mesh.indices[first + i]] += area;
  }
  Mesh unposed{mesh.vertices};  // A rigged mesh's own bounds are those of its rest pose.
  for (const Vertex& vertex : mesh.vertices) unposed.bounds.add(vertex.position);
  const std::vector<std::uint32_t> twins = findTwins(unposed);
  forEachSet(
      vertices.size(), [&](std::uint32_t i) { return twins[i]; },
      [&](auto set) { weld(vertices, set, areas, upright); });
}

/// For each vertex, the first one with the same place and patch.
std::vector<std::uint32_t> leadersOf(const Form& form) {
  std::vector<std::uint32_t> leaders(form.vertices.size());
  const auto key = [&](std::uint32_t i) {
    const FormVertex& v = form.vertices[i];
    return std::array{v.position.x, v.position.y, v.position.z, v.coverNormal.x, v.coverNormal.y, v.coverNormal.z};
  };
  forEachSet(leaders.size(), key, [&](auto set) {
    for (const std::uint32_t vertex : set) leaders[vertex] = set.front();
  });
  return leaders;
}

/// Finds the edges of patches, and hangs lips from them.
class Hemmer {
 public:
  Hemmer(Form& form, bool upright)
      : form_(form), upright_(upright), leaders_(leadersOf(form)), lips_(leaders_.size()) {}

  /// The triangles of each part's lips.
  Triangles hem(const Triangles& triangles) {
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

  /// A narrow patch, such as a ledge or a button, carries cover no deeper than it is wide.
  void limitDepth(const Triangles& finest) {
    std::vector<std::uint32_t> parents = leaders_;
    const auto rootOf = [&](std::uint32_t vertex) {
      while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
      return vertex;
    };
    forEachEdge(finest,
                [&](std::size_t, std::uint32_t a, std::uint32_t b, std::uint32_t) { parents[rootOf(a)] = rootOf(b); });
    std::vector<Box> extents(parents.size());
    std::vector<float> areas(parents.size());
    forEachEdge(finest, [&](std::size_t, std::uint32_t a, std::uint32_t b, std::uint32_t third) {
      const vec3 corner = form_.vertices[a].position;
      const vec3 across = glm::cross(form_.vertices[b].position - corner, form_.vertices[third].position - corner);
      areas[rootOf(a)] += (upright_ ? std::max(across.y, 0.0F) : 0.5F * glm::length(across)) / 6;
      extents[rootOf(a)].add(corner);
    });
    for (std::uint32_t i = 0; i < parents.size(); ++i) {
      float& holds = form_.vertices[i].holds;
      holds = std::min(holds, areas[rootOf(i)] / std::max(glm::length(extents[rootOf(i)].size()), 1e-20F));
    }
  }

  /// Makes all the copies of a vertex agree, so that they rise together.
  void finish() {
    for (std::uint32_t i = 0; i < leaders_.size(); ++i) {
      const FormVertex& leader = form_.vertices[leaders_[i]];
      const auto follow = [&](FormVertex& vertex) {
        vertex.holds = leader.holds;
        vertex.uv = {vec2(vertex.uv), vec2(leader.uv)};
      };
      follow(form_.vertices[i]);
      for (int ring = 0; lips_[i] != 0 && ring < Form::kLipRings; ++ring) {
        follow(form_.vertices[lips_[i] + ring]);
        form_.vertices[lips_[i] + ring].outward = unitOr(leader.outward, vec3(0));
      }
    }
  }

 private:
  template <class Visit>
  static void forEachEdge(const Triangles& triangles, Visit visit) {
    for (std::size_t part = 0; part < triangles.size(); ++part) {
      const auto& corners = triangles[part];
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t first = i - i % 3;
        visit(part, corners[i], corners[first + (i + 1) % 3], corners[first + (i + 2) % 3]);
      }
    }
  }

  [[nodiscard]] std::uint64_t keyOf(std::uint32_t a, std::uint32_t b) const {
    return (std::uint64_t{leaders_[a]} << 32U) | leaders_[b];
  }

  void addLip(std::uint32_t a, std::uint32_t b, std::uint32_t third, std::vector<std::uint32_t>& out) {
    FormVertex& from = form_.vertices[leaders_[a]];
    FormVertex& to = form_.vertices[leaders_[b]];
    const vec3 along = unitOr(to.position - from.position, vec3(0));
    const vec3 away = from.position - form_.vertices[third].position;
    for (FormVertex* end : {&from, &to}) {
      end->outward += unitOr(away - along * glm::dot(away, along), vec3(0));
      if (upright_ && end->coverNormal.y < 0.3F) end->holds = std::min(end->holds, 0.0F);
    }
    if (std::max(from.holds, to.holds) <= 0 || leaders_[a] == leaders_[b]) return;
    const std::uint32_t ringsA = ringsOf(a);
    const std::uint32_t ringsB = ringsOf(b);
    for (int ring = 0; ring < Form::kLipRings; ++ring) {
      out.insert(out.end(), {b, a, ringsA + ring, b, ringsA + ring, ringsB + ring});
      a = ringsA + ring;
      b = ringsB + ring;
    }
  }

  std::uint32_t ringsOf(std::uint32_t vertex) {
    if (lips_[vertex] != 0) return lips_[vertex];
    lips_[vertex] = static_cast<std::uint32_t>(form_.vertices.size());
    for (int ring = 1; ring <= Form::kLipRings; ++ring) {
      form_.vertices.push_back(form_.vertices[vertex]);
      form_.vertices.back().ring = static_cast<float>(ring);
      if (!form_.skin.empty()) form_.skin.push_back(form_.skin[vertex]);
    }
    return lips_[vertex];
  }

  Form& form_;
  bool upright_;
  std::vector<std::uint32_t> leaders_;
  std::vector<std::uint32_t> lips_;  ///< A vertex's first ring, or 0.
};

/// The triangles at each level of detail, with the form's levels named but not yet filled.
std::vector<Triangles> refineLevels(Form& form, Triangles triangles, float size, std::size_t spareTriangles,
                                    bool upright) {
  const std::size_t limit = countOf(triangles) + spareTriangles;
  std::vector<Triangles> levels{triangles};
  for (const float cuts : {3.0F, 6.0F, 12.0F, 24.0F, 48.0F}) {
    const std::size_t vertexCount = form.vertices.size();
    triangles = refine(form, triangles, size / cuts, upright);
    if (countOf(triangles) > limit) {
      form.vertices.resize(vertexCount);
      form.skin.resize(std::min(form.skin.size(), vertexCount));
      break;
    }
    if (countOf(triangles) == countOf(levels.back())) continue;
    levels.push_back(triangles);
    form.levels.push_back({size / cuts});
  }
  return levels;
}

void fillLevel(Form& form, Form::Level& level, const Triangles& surface, const Triangles& lips = {}) {
  for (std::size_t part = 0; part < surface.size(); ++part) {
    Form::Run run{static_cast<std::uint32_t>(form.indices.size()), static_cast<std::uint32_t>(surface[part].size())};
    form.indices.insert(form.indices.end(), surface[part].begin(), surface[part].end());
    std::vector<std::pair<float, const std::uint32_t*>> order;
    for (std::size_t i = 0; !lips.empty() && i < lips[part].size(); i += Form::kLipIndices) {
      const std::uint32_t* lip = &lips[part][i];
      order.emplace_back(std::max(form.vertices[lip[0]].holds, form.vertices[lip[1]].holds), lip);
    }
    std::ranges::stable_sort(order, [](const auto& a, const auto& b) { return a.first > b.first; });
    for (const auto& [depth, lip] : order) {
      run.lipDepths.push_back(depth);
      form.indices.insert(form.indices.end(), lip, lip + Form::kLipIndices);
    }
    level.runs.push_back(std::move(run));
  }
}

void addCasters(Form& form, const Triangles& joined, float size) {
  fillLevel(form, form.casters.emplace_back(Form::Level{size}), joined);
  for (const Simplified& level : simplify(form, joined, size))
    fillLevel(form, form.casters.emplace_back(Form::Level{size, level.error}), level.triangles);
}

}  // namespace

Form makeForm(const Mesh& mesh, std::size_t spareTriangles, Lips wanted) {
  const float size = glm::length(mesh.bounds.size());
  Form form{copyVertices(mesh), mesh.skin, {}, {{size}}};
  Triangles triangles;
  for (const Part& part : mesh.parts) {
    const auto first = mesh.indices.begin() + part.firstIndex;
    triangles.emplace_back(first, first + part.indexCount);
  }
  form.typicalEdge = typicalEdge(form, triangles);
  if (countOf(triangles) > kDenseTriangles) {
    fillLevel(form, form.levels.front(), triangles);
    return form;
  }
  const bool upright = wanted != Lips::AllRound;
  // A pose bends a mesh where it was flat, and parts what touched.
  const bool rigid = mesh.skin.empty();
  weldAll(mesh, form.vertices, upright);
  if (wanted == Lips::Brimmed && rigid) triangles = cutBrims(form, triangles, leadersOf(form), size);
  orderForDrawing(form, triangles);
  std::vector<Triangles> surfaces = refineLevels(form, triangles, size, spareTriangles, upright);
  Hemmer hemmer(form, upright);
  hemmer.limitDepth(surfaces.back());
  for (Simplified& level : simplify(form, triangles, size)) {
    form.simpler.push_back({size, level.error + (rigid ? 0 : size / 150)});
    orderForDrawing(form, level.triangles);
    surfaces.push_back(std::move(level.triangles));
  }
  std::vector<Triangles> lips;
  lips.reserve(surfaces.size());
  for (const Triangles& surface : surfaces) lips.push_back(hemmer.hem(surface));
  hemmer.finish();
  std::size_t next = 0;
  for (std::vector<Form::Level>* levels : {&form.levels, &form.simpler}) {
    for (Form::Level& level : *levels) {
      fillLevel(form, level, surfaces[next], lips[next]);
      ++next;
    }
  }
  const auto hasHoles = [](const Part& part) { return part.alphaCutoff > 0; };
  if (rigid && std::ranges::none_of(mesh.parts, hasHoles)) addCasters(form, joinSeams(form, triangles), size);
  return form;
}

}  // namespace thaw::toon
