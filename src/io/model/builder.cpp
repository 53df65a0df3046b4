#include "io/model/builder.hpp"

#include <algorithm>
#include <bit>
#include <future>
#include <span>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/noise.hpp"
#include "io/isolate.hpp"
#include "io/model/stages.hpp"

namespace thaw::io::model {
namespace {

bool areAlike(const Surface& surface, std::size_t a, std::size_t b) {
  const auto agree = [&](const auto& values) { return values.empty() || values[a] == values[b]; };
  return agree(surface.positions) && agree(surface.normals) && agree(surface.uvs) && agree(surface.colors) &&
         agree(surface.skin);
}

/// Appends the vertices. If the surface repeats them, it returns where each went, counted from the first. A small
/// table of the latest vertices, which stays in the cache, finds nearly all of the repeats.
std::vector<std::uint32_t> addVertices(Mesh& mesh, const Surface& surface, const Material& material,
                                       const mat4& placement) {
  constexpr std::uint32_t kNoVertex = ~0U;
  const std::size_t count = surface.positions.count;
  const std::size_t first = mesh.vertices.size();
  const mat3 normalTurn = normalTransform(placement);
  const bool opaque = material.part.alphaMode == AlphaMode::Opaque;
  const bool merges = surface.repeatsVertices;
  std::vector<std::uint32_t> latest(merges ? std::min<std::size_t>(std::bit_ceil(2 * count), 1U << 16U) : 0, kNoVertex);
  std::vector<std::uint32_t> places(merges ? count : 0);
  const Vertex plain{.normal = vec3(0), .weldedNormal = vec3(0), .color = encodeSrgb(vec4(material.color, 1))};
  Box bounds = mesh.bounds;
  for (std::size_t i = 0; i < count; ++i) {
    if (merges) {
      const float key = glm::dot(surface.positions[i], vec3(1, 0.731F, 1.913F));
      const std::uint32_t twin = std::exchange(
          latest[hashBits(std::bit_cast<std::uint32_t>(key)) & (latest.size() - 1)], static_cast<std::uint32_t>(i));
      const bool repeated = twin != kNoVertex && areAlike(surface, twin, i);
      places[i] = repeated ? places[twin] : static_cast<std::uint32_t>(mesh.vertices.size() - first);
      if (repeated) continue;
    }
    const vec3 position = transformPoint(placement, surface.positions[i]);
    if (!(glm::dot(position, position) < 1e30F)) throw BadInput(tr("a vertex has no finite position"));
    bounds.add(position);
    Vertex& vertex = mesh.vertices.emplace_back(plain);  // Copying a vertex just written would stall the CPU.
    vertex.position = position;
    if (!surface.normals.empty()) {
      const vec3 normal = normalTurn * surface.normals[i];
      const float length = glm::length(normal);
      if (std::isnormal(length)) vertex.normal = vertex.weldedNormal = normal * (1 / length);
    }
    if (!surface.uvs.empty()) {
      const vec2 uv(material.uvTransform * vec3(surface.uvs[i], 1));
      if (std::isfinite(uv.x + uv.y)) vertex.uv = uv;
    }
    if (!surface.colors.empty()) {
      const vec4 color = surface.colors[i];
      vertex.color = encodeSrgb(vec4(material.color * vec3(color), opaque ? 1 : color.a));
    }
    if (!surface.skin.empty()) mesh.skin.push_back(surface.skin[i]);
  }
  mesh.bounds = bounds;
  return places;
}

/// Appends the triangles, with their corners counted from `firstVertex`.
void addCorners(std::vector<std::uint32_t>& indices, const Surface& surface, std::uint32_t firstVertex, bool mirrored) {
  const std::size_t first = indices.size();
  surface.appendCorners(indices);
  std::uint32_t highest = 0;
  for (std::uint32_t* corner = indices.data() + first; corner != indices.data() + indices.size(); corner += 3) {
    highest = std::max({highest, corner[0], corner[1], corner[2]});
    if (mirrored) std::swap(corner[1], corner[2]);
    if (firstVertex > 0) std::for_each(corner, corner + 3, [&](std::uint32_t& index) { index += firstVertex; });
  }
  if (indices.size() > first && highest >= surface.positions.count)
    throw BadInput(tr("a face names a vertex that is not there"));
}

}  // namespace

void checkTriangles(double count) {
  if (count <= kMaxModelTriangles) return;
  throw BadInput(trFormat("it has more than the limit of {} million triangles", kMaxModelTriangles / 1'000'000));
}

void reserveMesh(Mesh& mesh, std::size_t vertices, std::size_t triangles) {
  reserveOnLargePages(mesh.vertices, vertices);
  reserveOnLargePages(mesh.indices, 3 * triangles);
}

void addSurface(Mesh& mesh, const Surface& surface, const Material& material, const mat4& placement) {
  const auto firstIndex = static_cast<std::uint32_t>(mesh.indices.size());
  const auto firstVertex = static_cast<std::uint32_t>(mesh.vertices.size());
  const bool mirrored = glm::determinant(mat3(placement)) < 0;
  auto corners = std::async(surface.positions.count > kDenseTriangles ? std::launch::async : std::launch::deferred,
                            [&] { addCorners(mesh.indices, surface, firstVertex, mirrored); });
  const std::vector<std::uint32_t> places = addVertices(mesh, surface, material, placement);
  corners.get();
  if (!places.empty()) {
    for (std::uint32_t& index : std::span(mesh.indices).subspan(firstIndex))
      index = firstVertex + places[index - firstVertex];
  }

  // A surface with the same material as the last one lengthens its part.
  Part part = material.part;
  if (!mesh.parts.empty()) {
    part.firstIndex = mesh.parts.back().firstIndex;
    part.indexCount = mesh.parts.back().indexCount;
  }
  if (mesh.parts.empty() || part != mesh.parts.back()) {
    part.firstIndex = firstIndex;
    mesh.parts.push_back(part);
  }
  mesh.parts.back().indexCount = static_cast<std::uint32_t>(mesh.indices.size()) - mesh.parts.back().firstIndex;
}

mat3 normalTransform(const mat4& placement) {
  const mat3 axes = mat3(placement) / std::max(glm::length(axisScales(placement)), 1e-20F);
  const mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  return glm::determinant(axes) < 0 ? -cofactors : cofactors;
}

float addInfluence(SkinWeights& vertex, std::size_t joint, float weight) {
  int weakest = 0;
  for (int i = 1; i < 4; ++i) weakest = vertex.weights[i] < vertex.weights[weakest] ? i : weakest;
  if (!(weight > vertex.weights[weakest])) return weight;
  vertex.joints[weakest] = static_cast<int>(joint);
  return std::exchange(vertex.weights[weakest], weight);
}

mat4 bindJoints(Rig& rig, std::size_t ownJoint, const std::vector<mat4>& globals) {
  // The bind pose goes where the topmost bone rests. A mesh with no bones goes where its own node rests.
  const std::span<Rig::Joint> joints = std::span(rig.joints).subspan(ownJoint);
  const Rig::Joint anchor = std::ranges::min(joints.subspan(joints.size() > 1 ? 1 : 0), {}, &Rig::Joint::node);
  const mat4 placement = globals[anchor.node] * anchor.nodeFromMesh;
  // A part that is scaled to nothing at rest keeps its own shape, because a clip may make it grow.
  if (!std::isnormal(glm::determinant(placement))) return mat4(1);
  for (Rig::Joint& joint : joints) joint.nodeFromMesh *= glm::inverse(placement);
  return placement;
}

void normalizeWeights(std::vector<SkinWeights>& skin) {
  for (SkinWeights& vertex : skin) {
    const float sum = glm::dot(vertex.weights, vec4(1));
    vertex.weights = std::isnormal(sum) ? vertex.weights / sum : vec4(1, 0, 0, 0);
  }
}

void trimClip(Clip& clip) {
  std::vector<Curve*> moving;
  for (Track& track : clip.tracks) moving.insert(moving.end(), {&track.position, &track.rotation, &track.scale});
  for (MorphTrack& track : clip.morphTracks) moving.push_back(&track.weight);
  std::erase_if(moving, [](const Curve* curve) { return curve->seconds.size() < 2; });
  float start = 1e30F;
  for (const Curve* curve : moving) start = std::min(start, curve->seconds.front());
  for (Curve* curve : moving) {
    for (float& seconds : curve->seconds) seconds -= start;
    clip.seconds = std::max(clip.seconds, curve->seconds.back());
  }
}

}  // namespace thaw::io::model
