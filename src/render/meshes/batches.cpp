#include "render/meshes/batches.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "render/meshes/lod.hpp"
#include "render/meshes/lod_fades.hpp"

namespace thaw::render {
namespace {

/// A batch is halved into chunks this many times at most.
constexpr int kMostCuts = 6;

/// The instance inputs of render/meshes/vertex.glsl.
struct Instance {
  std::array<vec4, 3> rows;
  vec4 tintAndSeed;
  vec4 coverFromAndSize;
  vec4 upAndWeightBlock;
};

/// Halves the members across their longer side again and again, so that each chunk's are near each other.
void cutIntoChunks(Batch& batch, const std::vector<Prop>& props, std::size_t first, std::size_t count, int cuts) {
  if (count == 1 || cuts == 0) return batch.chunks.push_back({first, count});
  const auto members = std::span(batch.members).subspan(first, count);
  Box all;
  for (const std::size_t i : members) all.add(props[i].bounds.centre());
  const int axis = all.size().x > all.size().z ? 0 : 2;
  std::ranges::stable_sort(members, {}, [&](std::size_t i) { return props[i].bounds.centre()[axis]; });
  cutIntoChunks(batch, props, first, count / 2, cuts - 1);
  cutIntoChunks(batch, props, first + count / 2, count - count / 2, cuts - 1);
}

/// One number for two: the centimetres from the object's origin up to its wet mark, and as the fraction its wetness.
float wetStateOf(const scene::Object& object) {
  constexpr float kOverTop = 0.15F;  // A mark at its top clears any pose.
  if (object.wetness == 0) return 0;
  const Box bounds = object.bounds();
  const float mark =
      object.wetHeight > 0.95F * bounds.size().y ? bounds.max.y + kOverTop : object.base + object.wetHeight;
  return std::round(100 * (mark - object.transform[3].y)) + 0.99F * object.wetness;
}

void attachInputs(Batch& batch) {
  gl::VertexArray& array = batch.array;
  batch.mesh->attachTo(array);
  array.attachInstances(1, batch.instances, sizeof(Instance), 7);
  array.attach(2, batch.stateBuffer, sizeof(vec4), {{13, 4, 0}}, gl::VertexArray::Rate::PerInstance);
  if (batch.posed) array.attach(3, batch.mesh->skin, 2 * sizeof(vec4), {{14, 4, 0}, {15, 4, sizeof(vec4)}});
}

/// Uploads the members' places, and measures the chunks.
void place(Batch& batch, std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  const toon::Params& params = batch.material->params;
  // The bounds leave room for the highest lump of cover, the outline's mitres and the sway.
  const float margin = batch.margin = 1.5F * params.snowThickness + 2 * params.outlineWidth + 2 * batch.sway;
  std::vector<Instance> instances;
  instances.reserve(batch.members.size());
  for (Batch::Chunk& chunk : batch.chunks) chunk = {chunk.first, chunk.count};
  auto chunk = batch.chunks.begin();
  for (const std::size_t member : batch.members) {
    const scene::Object& object = objects[member];
    const Prop& prop = props[member];
    const mat4 rows = glm::transpose(object.transform);
    const vec3 scale = axisScales(object.transform);
    if (instances.size() == chunk->first + chunk->count) ++chunk;
    const Box bounds = object.boundsInAnyPose();
    chunk->bounds.add(bounds.min - margin);
    chunk->bounds.add(bounds.max + margin);
    chunk->scale = std::max({chunk->scale, scale.x, scale.y, scale.z});
    chunk->transform = object.transform;
    const int block = prop.cover.firstWeight / toon::kWeightBlock;
    instances.push_back({{rows[0], rows[1], rows[2]},
                         {prop.tint, 32 * hashUnit(object.pattern)},
                         {prop.cover.settledFrom, glm::length(object.mesh().bounds.size() * scale)},
                         {prop.cover.settledUp, block}});
  }
  batch.instances.upload(instances);
}

/// Calls `add` with the draw of a chunk that the view sees, or on a level with the draw of each cluster that it needs.
template <class DrawFor, class Add>
void forEachDraw(const Batch& batch, const Batch::Chunk& chunk, const View& view, DrawFor drawOf, Add add) {
  if (!view.sees(chunk.bounds)) return;
  if (!batch.mesh->clusters) return add(drawOf(batch, chunk));
  MeshDraw draw{};
  const auto allowedError = [&](const Box& bounds) {
    const Box placed = bounds.transformed(chunk.transform);
    const Batch::Chunk cluster{chunk.first, 1, {placed.min - batch.margin, placed.max + batch.margin}, chunk.scale};
    if (!view.sees(cluster.bounds)) return -1.0F;
    draw = drawOf(batch, cluster);
    return draw.allowedError;
  };
  batch.mesh->clusters->select(allowedError, [&](const Cluster& cluster) {
    draw.level = &cluster.level;
    add(draw);
  });
}

template <class DrawFor>
std::vector<MeshDraw> listDraws(const std::vector<Batch>& batches, const View& view, std::optional<bool> moving,
                                DrawFor drawOf) {
  std::vector<MeshDraw> draws;
  const auto add = [&](const MeshDraw& draw) {
    const auto kind = [](const MeshDraw& d) {
      return std::tuple(d.batch, d.level, d.shallowestLip < MeshDraw::kNoLips, d.outline, d.perPixel);
    };
    if (draws.empty() || kind(draws.back()) != kind(draw) || draws.back().first + draws.back().count != draw.first)
      return draws.push_back(draw);
    draws.back().bounds.add(draw.bounds);
    draws.back().count += draw.count;
    draws.back().shallowestLip = std::min(draws.back().shallowestLip, draw.shallowestLip);
    draws.back().perPixelReach = std::min(draws.back().perPixelReach, draw.perPixelReach);
    draws.back().distance = std::min(draws.back().distance, draw.distance);
  };
  for (const Batch& batch : batches) {
    if (moving && batch.moves != moving) continue;
    for (const Batch::Chunk& chunk : batch.chunks) forEachDraw(batch, chunk, view, drawOf, add);
  }
  std::ranges::stable_sort(draws, {}, [](const MeshDraw& draw) { return std::pair(!draw.perPixel, draw.distance); });
  return draws;
}

}  // namespace

void Batches::rebuild(const scene::Scene& scene, const std::vector<Prop>& props) {
  const std::span<const scene::Object> objects = scene.objects();
  batches_.clear();
  std::map<std::tuple<const PreparedMesh*, const PropMaterial*, bool, bool, float>, std::size_t> places;
  for (std::size_t i = 0; i < props.size(); ++i) {
    const scene::Object& object = objects[i];
    const Prop& prop = props[i];
    const bool mirrored = glm::determinant(mat3(object.transform)) < 0;
    const bool posed = isPosed(object);
    const float stillness = followed_.alphaOf(object, scene);
    const auto [entry, isNew] =
        places.try_emplace({prop.mesh.get(), prop.material.get(), mirrored, posed, stillness}, batches_.size());
    if (isNew)
      batches_.push_back({prop.mesh, prop.material, mirrored, posed, object.moves, object.shape->sway, stillness});
    batches_[entry->second].members.push_back(i);
  }
  std::size_t chunks = 0;
  for (Batch& batch : batches_) {
    cutIntoChunks(batch, props, 0, batch.members.size(), batch.mesh->clusters ? INT32_MAX : kMostCuts);
    batch.firstChunk = std::exchange(chunks, chunks + batch.chunks.size());
    place(batch, objects, props);
    attachInputs(batch);
  }
}

void Batches::refresh(std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  std::vector<mat4> joints;
  for (Batch& batch : batches_) {
    if (batch.moves) place(batch, objects, props);
    std::vector<vec4> states;
    states.reserve(batch.members.size());
    batch.bare = true;
    for (const std::size_t member : batch.members) {
      batch.bare =
          batch.bare && batch.material->params.isBareAt(props[member].cover.amount) && !props[member].cover.painted;
      states.emplace_back(props[member].cover.amount, batch.posed ? joints.size() : 0, props[member].ground,
                          wetStateOf(objects[member]));
      if (batch.posed) joints.insert(joints.end(), objects[member].joints.begin(), objects[member].joints.end());
    }
    if (states == batch.states) continue;
    batch.stateBuffer.upload(states);
    batch.states = std::move(states);
  }
  if (!joints.empty()) joints_.upload(joints);
}

std::vector<MeshDraw> Batches::seenBy(const View& view, Quality quality, std::optional<bool> moving,
                                      LodFades* fades) const {
  return listDraws(batches_, view, moving, [&](const Batch& batch, const Batch::Chunk& chunk) {
    MeshDraw draw = drawFor(batch, chunk, view, quality);
    if (fades != nullptr && !batch.mesh->clusters)
      fades->apply(batch.firstChunk + static_cast<std::size_t>(&chunk - batch.chunks.data()), draw);
    return draw;
  });
}

std::vector<MeshDraw> Batches::blendedSeenBy(const View& view, Quality quality) const {
  const auto drawOf = [&](const Batch& batch, const Batch::Chunk& chunk) {
    return drawFor(batch, chunk, view, quality);
  };
  std::vector<MeshDraw> draws;
  for (const Batch& batch : batches_) {
    if (!batch.mesh->blends || batch.material->params.view != toon::DebugView::Shaded) continue;
    for (const Batch::Chunk& chunk : batch.chunks)
      forEachDraw(batch, chunk, view, drawOf, [&](const MeshDraw& draw) { draws.push_back(draw); });
  }
  std::ranges::stable_sort(draws, {},
                           [&](const MeshDraw& draw) { return -glm::distance(view.eye(), draw.bounds.centre()); });
  return draws;
}

std::vector<MeshDraw> Batches::castersIn(const View& sunView, float texel, bool moving) const {
  return listDraws(batches_, sunView, moving,
                   [&](const Batch& batch, const Batch::Chunk& chunk) { return casterFor(batch, chunk, texel); });
}

}  // namespace thaw::render
