#include "effects/toon/batches.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "effects/toon/detail.hpp"
#include "effects/toon/weights.hpp"

namespace thaw::toon {
namespace {

/// A batch is halved into chunks this many times at most.
constexpr int kMostCuts = 6;

/// The instance inputs of effects/toon/vertex.glsl.
struct Instance {
  std::array<vec4, 3> rows;
  vec4 tintAndSeed;
  vec4 fromAndSize;
  vec4 upAndWeights;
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

void attachInputs(Batch& batch) {
  using V = FormVertex;
  gl::VertexArray& array = batch.array;
  array.attach(0, batch.form->vertices, sizeof(V),
               {{0, 4, offsetof(V, position)},
                {1, 4, offsetof(V, normal)},
                {2, 4, offsetof(V, coverNormal)},
                {3, 4, offsetof(V, hull)},
                {4, 4, offsetof(V, uv)},
                {5, 3, offsetof(V, outward)},
                {6, 4, offsetof(V, color), gl::VertexArray::Type::Unorm8}});
  array.attachInstances(1, batch.instances, sizeof(Instance), 7);
  array.attach(2, batch.stateBuffer, sizeof(vec3), {{13, 3, 0}}, gl::VertexArray::Rate::PerInstance);
  if (batch.posed) array.attach(3, batch.form->skin, 2 * sizeof(vec4), {{14, 4, 0}, {15, 4, sizeof(vec4)}});
  array.attachIndices(batch.form->indices);
}

/// Uploads the members' places, and measures the chunks.
void place(Batch& batch, std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  const Params& params = batch.material->params;
  const float margin = 1.5F * params.snowThickness + 2 * params.outlineWidth + 2 * batch.sway;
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
    const Box bounds = roomyBounds(object);
    chunk->bounds.add(bounds.min - margin);
    chunk->bounds.add(bounds.max + margin);
    chunk->scale = std::max({chunk->scale, scale.x, scale.y, scale.z});
    const int block = prop.firstWeight / Weights::kBlock;
    instances.push_back({{rows[0], rows[1], rows[2]},
                         {prop.own.tint, 32 * hashUnit(object.id)},
                         {prop.settledFrom, glm::length(object.mesh().bounds.size() * scale)},
                         {prop.settledUp, block}});
  }
  batch.instances.upload(instances);
}

template <class DrawFor>
std::vector<Draw> listDraws(const std::vector<Batch>& batches, const render::View& view, std::optional<bool> moving,
                            DrawFor drawOf) {
  std::vector<Draw> draws;
  for (const Batch& batch : batches) {
    if (moving && batch.moves != moving) continue;
    for (const Batch::Chunk& chunk : batch.chunks) {
      if (!view.sees(chunk.bounds)) continue;
      Draw draw = drawOf(batch, chunk);
      draw.bounds = chunk.bounds;
      const auto kind = [](const Draw& d) {
        return std::tuple(d.batch, d.level, d.shallowest < 1e30F, d.outline, d.perPixel);
      };
      if (draws.empty() || kind(draws.back()) != kind(draw) || draws.back().first + draws.back().count != draw.first) {
        draws.push_back(draw);
        continue;
      }
      draws.back().bounds.add(draw.bounds);
      draws.back().count += draw.count;
      draws.back().shallowest = std::min(draws.back().shallowest, draw.shallowest);
      draws.back().perPixelReach = std::min(draws.back().perPixelReach, draw.perPixelReach);
      draws.back().distance = std::min(draws.back().distance, draw.distance);
    }
  }
  std::ranges::stable_sort(draws, {}, [](const Draw& draw) { return std::pair(!draw.perPixel, draw.distance); });
  return draws;
}

}  // namespace

void Batches::rebuild(const scene::Scene& scene, const std::vector<Prop>& props) {
  const std::span<const scene::Object> objects = scene.objects();
  batches_.clear();
  std::map<std::tuple<const GpuForm*, const Material*, bool, bool, float>, std::size_t> places;
  for (std::size_t i = 0; i < props.size(); ++i) {
    const scene::Object& object = objects[i];
    const Prop& prop = props[i];
    const bool mirrored = glm::determinant(mat3(object.transform)) < 0;
    const bool posed = render::isPosed(object);
    const float stillness = followed_.alphaOf(object, scene);
    const auto [entry, isNew] =
        places.try_emplace({prop.form.get(), prop.material.get(), mirrored, posed, stillness}, batches_.size());
    if (isNew)
      batches_.push_back({prop.form, prop.material, mirrored, posed, object.moves, object.shape->sway, stillness});
    batches_[entry->second].members.push_back(i);
  }
  for (Batch& batch : batches_) {
    cutIntoChunks(batch, props, 0, batch.members.size(), kMostCuts);
    place(batch, objects, props);
    attachInputs(batch);
  }
}

void Batches::refresh(std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  std::vector<mat4> joints;
  for (Batch& batch : batches_) {
    if (batch.moves) place(batch, objects, props);
    std::vector<vec3> states;
    states.reserve(batch.members.size());
    batch.bare = true;
    for (const std::size_t member : batch.members) {
      batch.bare = batch.bare && batch.material->params.isBareAt(props[member].amount) && !props[member].painted;
      states.emplace_back(props[member].amount, batch.posed ? joints.size() : 0, props[member].ground);
      if (batch.posed) joints.insert(joints.end(), objects[member].joints.begin(), objects[member].joints.end());
    }
    if (states == batch.states) continue;
    batch.stateBuffer.upload(states);
    batch.states = std::move(states);
  }
  if (!joints.empty()) joints_.upload(joints);
}

std::vector<Draw> Batches::seenBy(const render::View& view, render::Quality quality) const {
  return listDraws(batches_, view, {},
                   [&](const Batch& batch, const Batch::Chunk& chunk) { return drawFor(batch, chunk, view, quality); });
}

std::vector<Draw> Batches::castersIn(const render::View& sunView, float texel, bool moving) const {
  return listDraws(batches_, sunView, moving,
                   [&](const Batch& batch, const Batch::Chunk& chunk) { return casterFor(batch, chunk, texel); });
}

}  // namespace thaw::toon
