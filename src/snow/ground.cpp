#include "snow/ground.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

constexpr std::size_t kIndices = std::size_t{6} * GroundPatch::kCells * GroundPatch::kCells;

}  // namespace

Ground::Ground() {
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
  params_.emplace(GroundParams{world.values});
  terrain_ = &world.scene.terrain();
  detailed_ = world.quality != stage::Quality::Low;
  marked_.clear();
  plain_.clear();
  if (!terrain_->exists()) return;
  field.publish();
  if (params_->uniformMesh > 0) {
    edgeRadians_ = 0;
    marked_ = uniformPatches(100, std::max(params_->uniformMesh, 0.1F));
    return;
  }

  // Pictures taller than this get no more triangles.
  constexpr float kMostRows = 1080;
  const float focal = view.focalPixels() * std::min(kMostRows / static_cast<float>(view.size().y), 1.0F);
  const float coarseness = world.quality == stage::Quality::High ? 1 : detailed_ ? 1.4F : 1.8F;
  edgeRadians_ = params_->meshEdge * coarseness / focal;
  const float depth = field.params().displacement;
  const Tessellation rules{*terrain_, &field.pages(), edgeRadians_, {depth, 2 * depth}, !params_->flat};
  for (const GroundPatch& patch : selectPatches(rules, view)) (patch.marked > 0 ? marked_ : plain_).push_back(patch);
}

std::vector<GroundPatch> Ground::coarsePatches(const stage::View& view) const {
  return selectPatches({*terrain_, nullptr, std::max(2 * edgeRadians_, 0.012F)}, view);
}

void Ground::drawPatches(gl::Pass& pass, const std::vector<GroundPatch>& patches) {
  instances_.upload(patches);
  pass.set("uEdgeRadians", edgeRadians_).drawIndexed(array_, 0, kIndices, patches.size());
}

void Ground::draw(gl::Pass& pass, const stage::View& view) {
  if (!terrain_->exists()) return;
  const bool mapped = !params_->snowMap.empty() || !params_->dirtMap.empty();
  const auto drawAs = [&](const std::vector<GroundPatch>& patches, bool marked, int detail) {
    if (patches.empty()) return;
    pass.use({"snow/ground.vert", "snow/ground.frag"}, {{"DISPLACED", !view.mirrored()},
                                                        {"MARKED", marked},
                                                        {"DETAIL", detail},
                                                        {"MAPPED", mapped},
                                                        {"DEBUG", params_->view != GroundParams::View::Lit}});
    if (mapped) pass.set("uSnowMap", snowMap_.get(params_->snowMap)).set("uDirtMap", dirtMap_.get(params_->dirtMap));
    drawPatches(pass, patches);
  };
  pass.setState(view.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Back}));
  if (view.mirrored()) return drawAs(coarsePatches(view), false, 0);
  drawAs(marked_, true, detailed_ ? 2 : 1);
  drawAs(plain_, false, detailed_ ? 2 : 1);
}

void Ground::drawShadow(gl::Pass& pass, const stage::View& sunView, bool withMarks) {
  if (!terrain_->exists()) return;
  // Whatever the ground shades lies behind a slope that faces away from the sun. Casting with those alone leaves the
  // lit ground nothing to shade itself with, so it needs no bias and has no acne.
  pass.setState(sunView.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Front}));
  drawPatches(pass.use({"snow/ground.vert"}), coarsePatches(sunView));
  if (!withMarks || params_->flat || !params_->displaceShadows) return;
  std::vector<GroundPatch> casters;
  std::ranges::copy_if(marked_, std::back_inserter(casters), [&](const GroundPatch& patch) {
    const float height = terrain_->height(patch.corner);
    return (patch.size <= 1 || params_->uniformMesh > 0) &&
           sunView.sees({atHeight(patch.corner, height - 1), atHeight(patch.corner + patch.size, height + 1)});
  });
  if (!casters.empty()) drawPatches(pass.use({"snow/ground.vert"}, {{"DISPLACED"}}), casters);
}

}  // namespace thaw::snow
