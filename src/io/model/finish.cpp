#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/model/builder.hpp"
#include "io/model/stages.hpp"

namespace thaw::io::model {
namespace {

/// Does finishMesh()'s work from the file's normals, which on a dense mesh are as good as its faces and far quicker.
void weldGivenNormals(Mesh& mesh, const std::vector<std::uint32_t>& twins) {
  std::vector<std::uint32_t> repeats;
  for (std::uint32_t i = 0; i < twins.size(); ++i) {
    if (twins[i] != i) repeats.push_back(i);
  }
  for (const std::uint32_t i : repeats) mesh.vertices[twins[i]].weldedNormal += mesh.vertices[i].normal;
  for (const std::uint32_t i : repeats) {
    Vertex& first = mesh.vertices[twins[i]];
    first.weldedNormal = glm::length(first.weldedNormal) > 1e-3F ? glm::normalize(first.weldedNormal) : first.normal;
  }
  for (const std::uint32_t i : repeats) mesh.vertices[i].weldedNormal = mesh.vertices[twins[i]].weldedNormal;
}

/// Gives vertices with no normal the welded one, or at a crease their face's own.
void fillNormals(Mesh& mesh) {
  constexpr float kSmoothCosine = 0.8F;
  std::vector<bool> missing(mesh.vertices.size());
  for (std::size_t i = 0; i < missing.size(); ++i) {
    Vertex& vertex = mesh.vertices[i];
    if (vertex.weldedNormal == vec3(0)) vertex.weldedNormal = {0, 1, 0};
    missing[i] = vertex.normal == vec3(0);
    if (missing[i]) vertex.normal = vertex.weldedNormal;
  }
  if (std::ranges::count(missing, true) == 0) return;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto at = [&](std::size_t corner) { return mesh.vertices[mesh.indices[first + corner]].position; };
    const vec3 face = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
    for (std::size_t corner = first; corner < first + 3; ++corner) {
      std::uint32_t& index = mesh.indices[corner];
      if (!missing[index] || !(glm::dot(face, mesh.vertices[index].normal) < kSmoothCosine)) continue;
      mesh.vertices.push_back(mesh.vertices[index]);
      mesh.vertices.back().normal = face;
      if (!mesh.skin.empty()) mesh.skin.push_back(mesh.skin[index]);
      index = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    }
  }
}

/// Measures a skinned model in its rest pose. One with no clips is left in that pose, as a rigid mesh.
void settleSkin(Model& result) {
  Mesh& mesh = result.mesh;
  const std::shared_ptr<Model> rigged = result.rig.clips.empty() ? std::make_shared<Model>(result) : nullptr;
  const std::vector<mat4> rest = result.rig.pose({});
  mesh.bounds = {};
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    Vertex& vertex = mesh.vertices[i];
    const mat4 pose = blendJoints(rest, mesh.skin[i]);
    const vec3 position = transformPoint(pose, vertex.position);
    if (!std::isfinite(glm::length(position))) throw BadInput(tr("its skeleton has no finite pose"));
    mesh.bounds.add(position);
    if (!result.rig.clips.empty()) continue;
    vertex.position = position;
    for (vec3* normal : {&vertex.normal, &vertex.weldedNormal}) {
      const vec3 turned = normalTransform(pose) * *normal;
      if (std::isnormal(glm::length(turned))) *normal = glm::normalize(turned);
    }
  }
  if (!result.rig.clips.empty()) return;
  rigged->mesh.bounds = mesh.bounds;
  result.rigged = rigged;
  mesh.skin = {};
  result.rig = {};
}

}  // namespace

std::vector<std::uint32_t> twinsToWeld(const Mesh& mesh) {
  const auto lacksNormal = [](const Vertex& vertex) { return vertex.normal == vec3(0); };
  if (mesh.indices.size() / 3 <= kDenseTriangles || std::ranges::any_of(mesh.vertices, lacksNormal)) return {};
  return findTwins(mesh);
}

void finish(Model& result, const std::vector<std::uint32_t>& twins) {
  Mesh& mesh = result.mesh;
  if (mesh.indices.empty()) return;
  if (!twins.empty()) {
    weldGivenNormals(mesh, twins);
  } else {
    finishMesh(mesh);
    fillNormals(mesh);
  }
  if (!mesh.skin.empty()) settleSkin(result);
  if (!(glm::length(mesh.bounds.size()) > 0)) throw BadInput(tr("all of its vertices are at one point"));
}

}  // namespace thaw::io::model
