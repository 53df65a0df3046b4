#include "render/meshes.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "render/meshes/mesh_cache.hpp"

namespace thaw::render {

const Meshes::Shared& Meshes::sharedFor(const scene::Object& object) {
  Shared& shared = shared_[object.model.get()];
  if (shared.model) return shared;
  shared.model = object.model;
  std::vector<vec4> positions;
  positions.reserve(object.mesh().vertices.size());
  for (const Vertex& vertex : object.mesh().vertices) positions.emplace_back(vertex.position, 1);
  shared.buffer.upload(positions);
  shared.indices.upload(object.mesh().indices);
  shared.skin = gl::skinBuffer(object.mesh().skin);
  shared.array.attach(0, shared.buffer, sizeof(vec4), {{0, 3, 0}});
  shared.array.attachIndices(shared.indices);
  return shared;
}

void Meshes::prepare(const scene::Object& object, const std::vector<mat4>& otherJoints) {
  const Shared& shared = sharedFor(object);
  if (!isPosed(object)) return;
  Posed& posed = posed_[object.id];
  if (posed.model != object.model) {
    posed.model = object.model;
    posed.poseCount.reset();
    posed.buffer.upload(nullptr, shared.buffer.bytes());
    posed.array.attach(0, posed.buffer, sizeof(vec4), {{0, 3, 0}});
    posed.array.attachIndices(shared.indices);
  }
  const bool ownPose = otherJoints.empty();
  if (ownPose && posed.poseCount == object.poseCount) return;
  posed.poseCount = ownPose ? std::optional(object.poseCount) : std::nullopt;
  joints_.upload(ownPose ? object.joints : otherJoints);
  const int count = static_cast<int>(object.mesh().vertices.size());
  gl::Pass pass(device_, "pose");
  pass.use({"render/meshes/pose.comp"}).read("uJoints", joints_.texture()).set("uCount", count);
  pass.read("Rest", shared.buffer).read("Skin", shared.skin).write("Posed", posed.buffer).dispatch((count + 255) / 256);
}

void Meshes::drawPositions(gl::Pass& pass, const scene::Object& object) {
  if (!isPosed(object)) return drawUnposed(pass, object);
  pass.drawIndexed(posed_.at(object.id).array, 0, object.mesh().indices.size());
}

void Meshes::drawUnposed(gl::Pass& pass, const scene::Object& object) {
  pass.drawIndexed(sharedFor(object).array, 0, object.mesh().indices.size());
}

void Meshes::useClusters(const std::shared_ptr<const PreparedMesh>& level) {
  Clustered& clustered = clustered_[level->model.get()];
  if (std::exchange(clustered.mesh, level) != level) level->attachTo(clustered.array);
}

void Meshes::drawIntoMap(gl::Pass& pass, const scene::Object& object, const mat4& mapFromMesh, int side) {
  const auto found = clustered_.find(object.model.get());
  if (found == clustered_.end() || !found->second.mesh->clusters) return drawUnposed(pass, object);
  const mat3 rows = glm::transpose(mat3(mapFromMesh));
  const float texel = 2 / (static_cast<float>(side) * glm::length(rows[0]));
  const auto allowedError = [&](const Box& bounds) {
    return overlap(bounds.transformed(mapFromMesh), {{-1, -1, -1e30F}, {1, 1, 1e30F}}) ? texel : -1;
  };
  found->second.mesh->clusters->select(allowedError, [&](const Cluster& cluster) {
    for (const toon::CoverMesh::Run& run : cluster.level.runs) {
      if (run.surfaceCount > 0) pass.drawIndexed(found->second.array, run.first, run.surfaceCount);
    }
  });
}

void Meshes::keepOnly(std::span<const scene::Object> objects) {
  clustered_.clear();
  std::unordered_set<const io::Model*> used;
  for (const scene::Object& object : objects) used.insert(object.model.get());
  std::erase_if(posed_, [&](const auto& entry) {
    return !used.contains(entry.second.model.get()) ||
           !std::ranges::binary_search(objects, entry.first, {}, &scene::Object::id);
  });
  std::erase_if(shared_, [&](const auto& entry) { return !used.contains(entry.first); });
  // An edited object's poseCount restarts, so the cached counts no longer say whether a pose is current.
  for (auto& [id, posed] : posed_) posed.poseCount.reset();
}

}  // namespace thaw::render
