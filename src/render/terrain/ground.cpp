#include "render/terrain/ground.hpp"

#include <algorithm>

#include "world/scene/weather.hpp"

namespace thaw::render {
namespace {

constexpr std::size_t kIndices = std::size_t{6} * GroundPatch::kCells * GroundPatch::kCells;

// As in effects/snow/kinds.glsl.
constexpr int kKinds = 5;
constexpr int kFirstPlainKind = 3;
static_assert(kKinds < Tiles::kMostLists);

/// A sunlit wall's caster is the side that faces away from the sun. Casting with those alone leaves the lit ground
/// nothing to shade itself with, so it needs no bias and has no acne.
constexpr gl::State kCasting{.depth = gl::Depth::Write, .cull = gl::Cull::Front};

}  // namespace

Ground::Ground(const SceneState& world)
    : survey_(world.scene.terrain()), exists_(world.scene.terrain().exists()), params_{world.values} {
  constexpr std::uint32_t kRow = GroundPatch::kCells + 1;
  std::vector<std::uint32_t> indices;
  for (const std::uint32_t step : {1, 2}) {
    for (std::uint32_t z = 0; z < GroundPatch::kCells; z += step) {
      for (std::uint32_t x = 0; x < GroundPatch::kCells; x += step) {
        const std::uint32_t i = z * kRow + x;
        const std::uint32_t next = i + step * kRow;
        indices.insert(indices.end(), {i, next, next + step, i, next + step, i + step});
      }
    }
  }
  indices_.upload(indices);
  array_.attachIndices(indices_);
  array_.attach(0, instances_, sizeof(GroundPatch),
                {{0, 3, offsetof(GroundPatch, corner)}, {1, 4, offsetof(GroundPatch, strides)}},
                gl::VertexArray::Rate::PerInstance);
}

void Ground::prepare(const SceneState& world, snow::Field& field, const View& view, bool run) {
  if (!exists_) return;
  params_ = snow::GroundParams{world.values};
  detailed_ = world.quality != Quality::Low;
  const float thaw = scene::Weather{world.values}.thaw;
  thawing_ = thaw > 0;
  reach_ = field.params().displacement;
  melted_ = reach_ * std::min(3.3F * thaw, 1.0F);
  field.publish();
  revision_.reset();
  if (params_.uniformMesh > 0) {
    edgeRadians_ = 0;
    patches_ = uniformPatches(survey_, 100, std::max(params_.uniformMesh, 0.1F));
    return;
  }
  // Taller pictures get no more triangles.
  constexpr float kMostRows = 900;
  const float focal = view.focalPixels() * std::min(kMostRows / static_cast<float>(view.size().y), 1.0F);
  const float coarseness = world.quality == Quality::High ? 1 : detailed_ ? 1.4F : 1.8F;
  edgeRadians_ = params_.meshEdge * coarseness / focal;
  if (run) revision_ = {world.valuesRevision, field.pages().revision()};
  patches_ =
      kept_.select({survey_, params_.flat ? nullptr : &field.pages(), edgeRadians_, reach_, melted_}, view, revision_);
}

void Ground::drawPatches(gl::Pass& pass, std::vector<GroundPatch> patches) {
  const auto firstSparse = std::stable_partition(patches.begin(), patches.end(), std::not_fn(&GroundPatch::sparse));
  const auto sparse = static_cast<std::size_t>(patches.end() - firstSparse);
  const std::size_t dense = patches.size() - sparse;
  instances_.upload(patches);
  pass.set("uEdgeRadians", edgeRadians_).drawIndexed(array_, 0, kIndices, dense);
  pass.drawIndexed(array_, kIndices, kIndices / 4, sparse, dense);
}

void Ground::drawMesh(gl::Pass& pass, const View& view) {
  if (!exists_) return;
  pass.setState(view.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Back}));
  if (!view.mirrored()) return drawPatches(pass.use({"effects/snow/ground.vert"}, displaced()), patches_);
  drawPatches(pass.use({"effects/snow/ground.vert"}).set("uSink", vec2(0.02F + melted_ / 2, 0.004F)),
              keptMirrored_.select({survey_, nullptr, std::max(3 * edgeRadians_, 0.05F), 0}, view, revision_));
}

void Ground::findPixels(gl::Pass& pass, const View& view, const gl::Target& target, gl::Rect rect) {
  // A GPU skips by itself what a pixel does not need.
  const bool sorted = revision_ && !view.mirrored() && pass.device().tuning().sortPixels;
  kinds_ = sorted ? kKinds : 1;
  pass.use({"effects/snow/find.comp"}, {{"SORTED", sorted}}).set("uColor", *target.color).set("uDepth", *target.depth);
  tiles_.find(pass, rect, kinds_ + 1);
}

void Ground::shade(gl::Pass& pass, const View& view, const gl::Target& target) {
  if (!exists_) return;
  const bool mapped = !params_.snowMap.empty() || !params_.dirtMap.empty();
  const bool sparkles = detailed_ && params_.grain + params_.glints > 0;
  const int detail = view.mirrored() ? 0 : sparkles ? 3 : params_.ridges > 0 ? 2 : 1;
  for (int kind = 0; kind < kinds_; ++kind) {
    pass.use({"effects/snow/ground.comp"}, {{"DETAIL", kind < kFirstPlainKind ? detail : 0},
                                            {"KIND", kind},
                                            {"THAWING", thawing_},
                                            {"MAPPED", mapped},
                                            {"DEBUG", params_.view != snow::GroundParams::View::Lit}});
    pass.set("uSnowMap", snowMap_.get(params_.snowMap)).set("uDirtMap", dirtMap_.get(params_.dirtMap));
    tiles_.shade(pass.set("uColor", *target.color).set("uDepth", *target.depth), kind);
  }
  if (params_.view != snow::GroundParams::View::Wireframe || view.mirrored()) return;
  pass.setState({.blend = gl::Blend::Multiply, .cull = gl::Cull::Back, .wireframe = true})
      .use({"effects/snow/ground.vert", "effects/snow/wire.frag"}, displaced());
  drawPatches(pass.set("uDepth", *target.depth), patches_);
}

void Ground::drawShadow(gl::Pass& pass, const View& sunView, vec3 sunDirection, float texel) {
  if (!exists_) return;
  const float stray = 0.015F + 1.5F * texel;
  const float sunSlope = sunDirection.y / std::max(glm::length(xz(sunDirection)), 1e-3F);
  pass.setState(sunView.adapt(kCasting)).use({"effects/snow/ground.vert"}).set("uSink", vec2(stray + melted_, 0));
  drawPatches(pass, selectPatches({survey_, nullptr, 0, 0, stray + melted_, 10 * stray, sunSlope}, sunView));
}

void Ground::drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed,
                             Box& drawn) {
  if (!exists_ || !params_.displaceShadows) return;
  std::vector<GroundPatch> casters;
  std::ranges::copy_if(patches_, std::back_inserter(casters), [&](const GroundPatch& patch) {
    if (!patch.marked) return false;
    const Box box{patch.box().min - vec3(0, reach_, 0), patch.box().max + vec3(0, reach_, 0)};
    if (params_.uniformMesh <= 0 && !needed(box)) return false;  // An even grid is one mesh, drawn whole.
    drawn.add(box.transformed(sunView.viewProjection()));
    return true;
  });
  if (casters.empty()) return;
  drawPatches(pass.setState(sunView.adapt(kCasting)).use({"effects/snow/ground.vert"}, displaced()),
              std::move(casters));
}

}  // namespace thaw::render
