#include "snow/ground.hpp"

#include <algorithm>

#include "gl/per_pixel.hpp"
#include "scene/weather.hpp"

namespace thaw::snow {
namespace {

constexpr std::size_t kIndices = std::size_t{6} * GroundPatch::kCells * GroundPatch::kCells;

/// Whether all that a box shades is looked up in this cascade: see sunShadow() in common/shadow.glsl.
bool liesWellInside(const Box& box, const stage::View& cascade) {
  const Box seen = box.transformed(cascade.viewProjection());
  return std::max({-seen.min.x, -seen.min.y, seen.max.x, seen.max.y}) < 0.83F;
}

}  // namespace

Ground::Ground(const stage::World& world)
    : survey_(world.scene.terrain()), exists_(world.scene.terrain().exists()), params_{world.values} {
  constexpr std::uint32_t kRow = GroundPatch::kCells + 1;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t z = 0; z < GroundPatch::kCells; ++z) {
    for (std::uint32_t x = 0; x < GroundPatch::kCells; ++x) {
      const std::uint32_t i = z * kRow + x;
      indices.insert(indices.end(), {i, i + kRow, i + kRow + 1, i, i + kRow + 1, i + 1});
    }
  }
  indices_.upload(indices);
  array_.attachIndices(indices_);
  array_.attachInstances(0, instances_, sizeof(GroundPatch), 0);
}

void Ground::prepare(const stage::World& world, Field& field, const stage::View& view) {
  if (!exists_) return;
  params_ = GroundParams{world.values};
  detailed_ = world.quality != stage::Quality::Low;
  thawing_ = scene::Weather{world.values}.thaw > 0;
  reach_ = field.params().displacement;
  field.publish();
  if (params_.uniformMesh > 0) {
    edgeRadians_ = 0;
    patches_ = uniformPatches(100, std::max(params_.uniformMesh, 0.1F));
    return;
  }
  // Taller pictures get no more triangles.
  constexpr float kMostRows = 900;
  const float focal = view.focalPixels() * std::min(kMostRows / static_cast<float>(view.size().y), 1.0F);
  const float coarseness = world.quality == stage::Quality::High ? 1 : detailed_ ? 1.4F : 1.8F;
  edgeRadians_ = params_.meshEdge * coarseness / focal;
  patches_ = selectPatches(
      {survey_, params_.flat ? nullptr : &field.pages(), edgeRadians_, field.params().displacement}, view);
}

std::vector<GroundPatch> Ground::coarsePatches(const stage::View& view, float leastSlope) {
  return selectPatches({survey_, nullptr, std::max(3 * edgeRadians_, 0.05F), 0, leastSlope}, view);
}

void Ground::drawPatches(gl::Pass& pass, const std::vector<GroundPatch>& patches) {
  instances_.upload(patches);
  pass.set("uEdgeRadians", edgeRadians_).drawIndexed(array_, 0, kIndices, patches.size());
}

void Ground::drawMesh(gl::Pass& pass, const stage::View& view) {
  if (!exists_) return;
  pass.setState(view.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Back}))
      .use({"snow/ground.vert"}, {{"DISPLACED", !view.mirrored()}});
  drawPatches(pass, view.mirrored() ? coarsePatches(view, 0) : patches_);
}

void Ground::shade(gl::Pass& pass, const stage::View& view, const gl::Texture& color, const gl::Texture& depth,
                   gl::Rect rect) {
  if (!exists_) return;
  const bool mapped = !params_.snowMap.empty() || !params_.dirtMap.empty();
  const bool sparkles = detailed_ && params_.grain + params_.glints > 0;
  const int detail = view.mirrored() ? 0 : sparkles ? 3 : params_.ridges > 0 ? 2 : 1;
  pass.use({"snow/ground.comp"}, {{"DETAIL", detail},
                                  {"THAWING", thawing_},
                                  {"MAPPED", mapped},
                                  {"DEBUG", params_.view != GroundParams::View::Lit}})
      .set("uDepth", depth)
      .set("uColor", color);
  if (mapped) pass.set("uSnowMap", snowMap_.get(params_.snowMap)).set("uDirtMap", dirtMap_.get(params_.dirtMap));
  gl::dispatchOver(pass, rect);
  if (params_.view != GroundParams::View::Wireframe || view.mirrored()) return;
  pass.setState({.blend = gl::Blend::Multiply, .cull = gl::Cull::Back, .wireframe = true})
      .use({"snow/ground.vert", "snow/wire.frag"}, {{"DISPLACED"}});
  drawPatches(pass.set("uDepth", depth), patches_);
}

void Ground::drawShadow(gl::Pass& pass, const stage::View& sunView, vec3 sunDirection, bool withMarks,
                        const std::optional<stage::View>& finer) {
  if (!exists_) return;
  // Whatever the ground shades lies behind a slope that faces away from the sun. Casting with those alone leaves the
  // lit ground nothing to shade itself with, so it needs no bias and has no acne.
  pass.setState(sunView.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Front}));
  drawPatches(pass.use({"snow/ground.vert"}),
              coarsePatches(sunView, sunDirection.y / std::max(glm::length(xz(sunDirection)), 1e-3F)));
  if (!withMarks || !params_.displaceShadows) return;
  std::vector<GroundPatch> casters;
  std::ranges::copy_if(patches_, std::back_inserter(casters), [&](const GroundPatch& patch) {
    if (patch.marked == 0 || params_.uniformMesh > 0)
      return patch.marked > 0;  // An even grid is one mesh, drawn whole.
    const Survey::Square square = survey_.of(patch.corner, patch.size);
    const Box box{atHeight(patch.corner, square.lowest - reach_),
                  atHeight(patch.corner + patch.size, square.highest + reach_)};
    return sunView.sees(box) && !(finer && liesWellInside(box, *finer));
  });
  if (!casters.empty()) drawPatches(pass.use({"snow/ground.vert"}, {{"DISPLACED"}}), casters);
}

}  // namespace thaw::snow
