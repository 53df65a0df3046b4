#include "toon/batches.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "toon/weights.hpp"

namespace thaw::toon {
namespace {

constexpr std::size_t kMostChunks = 32;
/// A level of detail is used once its edges are this many pixels long, at each stage::Quality.
constexpr std::array<float, 4> kEdgePixels{13, 40, 22, 13};
/// Thinner cover lies flat, and thinner lines are gone. toon/vertex.glsl and toon/outline.vert fade both out by then.
constexpr float kThinnestCoverPixels = 1.5F;
constexpr float kThinnestLinePixels = 0.25F;
/// The reflection has half the size, so a line left out of it is under one pixel of the picture.
constexpr float kThinnestMirroredLinePixels = 0.5F;

/// The instance inputs of toon/vertex.glsl.
struct Instance {
  std::array<vec4, 3> rows;
  vec4 tintAndSeed;
  vec4 fromAndSize;
  vec4 upAndWeights;
};

/// Keeps objects that are near each other on the ground near each other in a list (Morton's order).
std::uint32_t groundOrder(vec3 point) {
  const glm::uvec2 cell(glm::clamp(xz(point) * 8.0F + 32768.0F, 0.0F, 65535.0F));
  std::uint32_t order = 0;
  for (std::uint32_t bit = 0; bit < 16; ++bit) order |= ((cell.x >> bit & 1U) | (cell.y >> bit & 1U) << 1U) << 2 * bit;
  return order;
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
  array.attach(2, batch.stateBuffer, sizeof(vec2), {{13, 2, 0}}, gl::VertexArray::Rate::PerInstance);
  if (batch.posed) array.attach(3, batch.form->skin, 2 * sizeof(vec4), {{14, 4, 0}, {15, 4, sizeof(vec4)}});
  array.attachIndices(batch.form->indices);
}

/// Uploads the members' places, and measures the chunks.
void place(Batch& batch, std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  const Params& params = batch.material->params;
  const float margin = 1.5F * params.snowThickness + 2 * params.outlineWidth;
  const std::size_t perChunk = batch.members.size() / kMostChunks + 1;
  std::vector<Instance> instances;
  instances.reserve(batch.members.size());
  batch.chunks.clear();
  for (const std::size_t member : batch.members) {
    const scene::Object& object = objects[member];
    const Prop& prop = props[member];
    const mat4 rows = glm::transpose(object.transform);
    const mat4& m = object.transform;
    const vec3 scale(glm::length(m[0]), glm::length(m[1]), glm::length(m[2]));
    if (instances.size() % perChunk == 0) batch.chunks.push_back({instances.size(), 0});
    Batch::Chunk& chunk = batch.chunks.back();
    const Box bounds = roomyBounds(object);
    chunk.bounds.add(bounds.min - margin);
    chunk.bounds.add(bounds.max + margin);
    chunk.scale = std::max({chunk.scale, scale.x, scale.y, scale.z});
    ++chunk.count;
    const int block = prop.firstWeight / Weights::kBlock;
    instances.push_back({{rows[0], rows[1], rows[2]},
                         {prop.own.tint, 32 * hashUnit(object.id)},
                         {prop.settledFrom, glm::length(object.mesh().bounds.size() * scale)},
                         {prop.settledUp, block}});
  }
  batch.instances.upload(instances);
}

std::size_t levelFor(const Batch& batch, const Batch::Chunk& chunk, float shortestEdge) {
  const auto& levels = batch.form->levels;
  std::size_t level = 0;
  while (!batch.bare && level + 1 < levels.size() && levels[level + 1].edge * chunk.scale >= shortestEdge) ++level;
  return level;
}

float shallowestLip(const Batch& batch, const Batch::Chunk& chunk, float metresPerPixel) {
  const float metres = kThinnestCoverPixels * metresPerPixel;
  return batch.material->params.snowThickness > metres && !batch.bare ? metres / chunk.scale : 1e30F;
}

Draw drawFor(const Batch& batch, const Batch::Chunk& chunk, const stage::View& view, stage::Quality quality) {
  const auto height = static_cast<float>(view.size().y);
  const Params& params = batch.material->params;
  const float distance = glm::distance(view.eye(), glm::clamp(view.eye(), chunk.bounds.min, chunk.bounds.max));
  const float pixelsPerMetre = view.focalPixels() / std::max(distance, 0.01F);
  float shortestEdge = std::max(1.0F, height / 700) * kEdgePixels[static_cast<std::size_t>(quality)] / pixelsPerMetre;
  // Only cover needs the finer levels, and it hardly shows them from afar or in rippling water.
  const float size = glm::length(batch.form->model->mesh.bounds.size()) * chunk.scale;
  const bool far = distance > 12 && size * pixelsPerMetre < 0.8F * height;
  if (far || view.mirrored()) shortestEdge *= 2.5F;
  const float linePixels = params.outlineUnits == OutlineUnits::Metres ? params.outlineWidth * pixelsPerMetre
                                                                       : params.outlineScreenWidth * height;
  const float fade = params.outlineFade > 0 ? 1 - glm::smoothstep(0.2F, 1.0F, distance / params.outlineFade) : 1;
  return {&batch,
          chunk.first,
          chunk.count,
          levelFor(batch, chunk, shortestEdge),
          shallowestLip(batch, chunk, 1 / pixelsPerMetre),
          params.outline && linePixels * fade > (view.mirrored() ? kThinnestMirroredLinePixels : kThinnestLinePixels),
          distance};
}

template <class DrawFor>
std::vector<Draw> listDraws(const std::vector<Batch>& batches, const stage::View& view, DrawFor drawOf) {
  std::vector<Draw> draws;
  for (const Batch& batch : batches) {
    for (const Batch::Chunk& chunk : batch.chunks) {
      if (!view.sees(chunk.bounds)) continue;
      const Draw draw = drawOf(batch, chunk);
      const auto kind = [](const Draw& d) { return std::tuple(d.batch, d.level, d.shallowest < 1e30F, d.outline); };
      if (draws.empty() || kind(draws.back()) != kind(draw) || draws.back().first + draws.back().count != draw.first) {
        draws.push_back(draw);
        continue;
      }
      draws.back().count += draw.count;
      draws.back().shallowest = std::min(draws.back().shallowest, draw.shallowest);
      draws.back().distance = std::min(draws.back().distance, draw.distance);
    }
  }
  std::ranges::stable_sort(draws, {}, &Draw::distance);
  return draws;
}

}  // namespace

void Batches::rebuild(std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  batches_.clear();
  std::map<std::tuple<const GpuForm*, const Material*, bool, bool, bool>, std::size_t> places;
  std::vector<std::uint32_t> orders;
  for (std::size_t i = 0; i < props.size(); ++i) {
    const scene::Object& object = objects[i];
    const Prop& prop = props[i];
    const bool mirrored = glm::determinant(mat3(object.transform)) < 0;
    const bool posed = stage::isPosed(object);
    const auto [entry, isNew] =
        places.try_emplace({prop.form.get(), prop.material.get(), mirrored, posed, object.moves}, batches_.size());
    if (isNew) batches_.push_back({prop.form, prop.material, mirrored, posed, object.moves});
    batches_[entry->second].members.push_back(i);
    orders.push_back(groundOrder(prop.bounds.centre()));
  }
  for (Batch& batch : batches_) {
    std::ranges::stable_sort(batch.members, {}, [&](std::size_t i) { return orders[i]; });
    place(batch, objects, props);
    attachInputs(batch);
  }
}

void Batches::refresh(std::span<const scene::Object> objects, const std::vector<Prop>& props) {
  std::vector<mat4> joints;
  for (Batch& batch : batches_) {
    if (batch.moves) place(batch, objects, props);
    std::vector<vec2> states;
    states.reserve(batch.members.size());
    batch.bare = true;
    for (const std::size_t member : batch.members) {
      batch.bare = batch.bare && props[member].amount == 0 && !props[member].painted;
      states.emplace_back(props[member].amount, batch.posed ? joints.size() : 0);
      if (batch.posed) joints.insert(joints.end(), objects[member].joints.begin(), objects[member].joints.end());
    }
    if (states == batch.states) continue;
    batch.stateBuffer.upload(states);
    batch.states = std::move(states);
  }
  if (!joints.empty()) joints_.upload(joints);
}

std::vector<Draw> Batches::seenBy(const stage::View& view, stage::Quality quality) const {
  return listDraws(batches_, view,
                   [&](const Batch& batch, const Batch::Chunk& chunk) { return drawFor(batch, chunk, view, quality); });
}

std::vector<Draw> Batches::castersIn(const stage::View& sunView, float texel) const {
  return listDraws(batches_, sunView, [&](const Batch& batch, const Batch::Chunk& chunk) {
    return Draw{&batch,
                chunk.first,
                chunk.count,
                levelFor(batch, chunk, 40 * texel),
                shallowestLip(batch, chunk, 2 * texel),
                false,
                0};
  });
}

}  // namespace thaw::toon
