#include "render/ice/floes.hpp"

#include <algorithm>

#include "effects/water/constants.hpp"
#include "render/ice/ice_map.hpp"
#include "render/texels.hpp"
#include "render/water/screen_bounds.hpp"
#include "world/water/ice.hpp"

namespace thaw::render {
namespace {

static_assert(water::kMostFloeCorners <= kFloeCorners);

std::vector<std::uint32_t> floeIndices() {
  constexpr std::uint32_t kRing = kFloeRingPoints;
  constexpr std::uint32_t kTopMiddle = kFloeRings * kRing;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t point = 0; point < kRing; ++point) {
    const std::uint32_t next = (point + 1) % kRing;
    indices.insert(indices.end(), {kTopMiddle, next, point});
    for (std::uint32_t upper = 0; upper + kRing < kTopMiddle; upper += kRing) {
      const std::uint32_t lower = upper + kRing;
      indices.insert(indices.end(),
                     {upper + point, upper + next, lower + next, upper + point, lower + next, lower + point});
    }
    indices.insert(indices.end(), {kTopMiddle + 1, kTopMiddle - kRing + point, kTopMiddle - kRing + next});
  }
  return indices;
}

Box boundsOfFloe(const water::Floe& floe) {
  constexpr float kMargin = 0.06F;
  Box box;
  for (const vec2 corner : floe.outline()) box.add(atHeight(floe.toWorld(corner), floe.topAt(floe.toWorld(corner))));
  return {box.min - floe.thickness - kMargin, box.max + floe.thickness + kMargin};
}

/// The pixels that a box may cover.
gl::Rect pixelsOfBox(const Box& box, const View& view) {
  Box seen;
  for (int i = 0; i < 8; ++i) {
    const vec3 corner = glm::mix(box.min, box.max, vec3(i % 2, i / 2 % 2, i / 4));
    const vec4 clip = view.viewProjection() * vec4(corner, 1);
    if (clip.w < View::kNear) return {{0, 0}, view.size()};
    seen.add(vec3(clip) / clip.w);
  }
  return texelsOf(seen, view.size());
}

}  // namespace

Floes::Floes() {
  indices_.upload(floeIndices());
  array_.attachInstances(0, records_, sizeof(Record), 0);
  array_.attachIndices(indices_);
}

void Floes::draw(gl::Device& device, const SceneState& world, const View& view, const Backdrop& backdrop) {
  std::map<const scene::WaterBody*, std::vector<Record>> byBody;
  Box bounds;
  for (const water::Floe& floe : iceOf(world.scene).floes()) {
    const Box box = boundsOfFloe(floe);
    if (!view.sees(box)) continue;
    bounds.add(box);
    const scene::WaterBody* body = world.scene.bodyAt(floe.at);
    Record& record =
        byBody[body].emplace_back(Record{{},
                                         {atHeight(floe.at, floe.top), floe.angle},
                                         {floe.slope, floe.origin},
                                         vec4(floe.thickness, floe.age, floe.outline().size(), thawOf(world, body)),
                                         vec4(body != nullptr ? body->level : floe.level)});
    std::ranges::copy(floe.outline(), record.corners.begin());
  }
  std::vector<Record> all;
  for (const auto& entry : byBody) all.insert(all.end(), entry.second.begin(), entry.second.end());
  drawn_ = all.size();
  if (all.empty()) return;
  records_.upload(all);

  const gl::Rect behind = grown(pixelsOfBox(bounds, view), view.size().y / water::kBendsPerPicture + 2, view.size());
  gl::fit(color_, "picture behind floes", view.size(), backdrop.color.format());
  gl::fit(depth_, "depth behind floes", view.size(), backdrop.depth.format());
  color_.copyFrom(backdrop.color, behind, behind.origin);
  depth_.copyFrom(backdrop.depth, behind, behind.origin);
  gl::Pass pass(device, "floes", {&backdrop.color, &backdrop.depth},
                {.depth = gl::Depth::Write, .cull = gl::Cull::Back});
  pass.read(backdrop.inputs).read("uSceneColor", color_).read("uSceneDepth", depth_);
  std::size_t first = 0;
  for (const auto& [body, records] : byBody) {
    const auto mirror = body != nullptr ? backdrop.reflections.find(body->level) : backdrop.reflections.end();
    const bool mirrored = mirror != backdrop.reflections.end();
    pass.read("uMirror", mirrored ? mirror->second : color_)
        .use({"render/ice/floe.vert", "render/ice/floe.frag"})
        .set("uMirrored", static_cast<int>(mirrored))
        .drawIndexed(array_, 0, indices_.bytes() / sizeof(std::uint32_t), records.size(), first);
    first += records.size();
  }
}

void Floes::wipeWater(gl::Device& device, const gl::Texture& surfaceDepth) {
  if (drawn_ == 0) return;
  gl::Pass(device, "floes", {&surfaceDepth}, {.cull = gl::Cull::Back})
      .read("uNoise", device.noise())
      .use({"render/ice/floe.vert", "render/ice/floe_lid.frag"})
      .drawIndexed(array_, 0, indices_.bytes() / sizeof(std::uint32_t), drawn_);
}

}  // namespace thaw::render
