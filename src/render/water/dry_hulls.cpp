#include "render/water/dry_hulls.hpp"

#include <numeric>

#include "render/meshes.hpp"
#include "render/water/body.hpp"
#include "render/water/lids.hpp"

namespace thaw::render {

void DryHulls::findCandidates(const scene::Scene& scene) {
  std::erase_if(lids_, [](const auto& entry) { return entry.second.model.expired(); });
  candidates_.clear();
  for (std::size_t index = 0; index < scene.objects().size(); ++index) {
    const scene::Object& object = scene.objects()[index];
    if (!object.shape->grows && (object.moves || bodyUnder(scene, object.bounds()) != nullptr))
      candidates_.push_back(index);
  }
}

const DryHulls::Lids& DryHulls::lidsFor(const scene::Object& object) {
  const vec3 rise = glm::transpose(mat3(object.transform))[1] / axisScales(object.transform);
  int axis = std::abs(rise.x) > std::abs(rise.y) ? 0 : 1;
  if (std::abs(rise.z) > std::abs(rise[axis])) axis = 2;
  ivec3 up(0);
  up[axis] = rise[axis] < 0 ? -1 : 1;

  const auto [entry, fresh] = lids_.try_emplace({object.model.get(), up[axis] * (axis + 1)});
  Lids& lids = entry->second;
  if (!fresh) return lids;
  const std::vector<vec3> corners = lidsOf(object.mesh(), up);
  lids.model = object.model;
  lids.corners = corners.size();
  if (corners.empty()) return lids;
  std::vector<std::uint32_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0);
  lids.buffer.upload(corners);
  lids.indices.upload(indices);
  lids.array.attach(0, lids.buffer, sizeof(vec3), {{0, 3, 0}});
  lids.array.attachIndices(lids.indices);
  return lids;
}

void DryHulls::wipe(gl::Pass& pass, const scene::Scene& scene, const View& view, const scene::WaterBody& body) {
  constexpr float kHighestWave = 0.2F;
  if (std::exchange(revision_, scene.revision()) != scene.revision()) findCandidates(scene);
  pass.setState({.depth = gl::Depth::Test});
  for (const std::size_t index : candidates_) {
    const scene::Object& object = scene.objects()[index];
    const Box bounds = object.bounds();
    if (isPosed(object) || bounds.min.y > body.level + kHighestWave || !isUnder(body, bounds) || !view.sees(bounds))
      continue;
    const Lids& lids = lidsFor(object);
    if (lids.corners == 0) continue;
    pass.use({"render/water/lid.vert", "render/water/lid.frag"})
        .set("uTransform", object.transform)
        .drawIndexed(lids.array, 0, lids.corners);
  }
}

}  // namespace thaw::render
