#include "render/level/level.hpp"

#include "world/snow/snowpack.hpp"

namespace thaw::render {
namespace {

/// As on the terrain, only the side that faces away from the sun casts.
constexpr gl::State kSnowCasting{.depth = gl::Depth::Write, .cull = gl::Cull::Front};
/// The snow loses its thickness from this share of the mesh's reach on.
constexpr float kThinningFrom = 0.6F;

}  // namespace

void Level::prepare(const SceneState& world, snow::Field& field, const Ground& ground, const View& view) {
  constexpr float kThinnestOfHeight = 1.0F / 330;  // The mesh ends where the snow's depth is this share of the picture.
  snow_ = &world.scene.levelSnow();
  exists_ = std::ranges::any_of(world.scene.objects(), scene::isLevel);
  if (!exists_) return;
  const snow::GroundParams params{world.values};
  const float depth = field.params().displacement;
  const float farthest = depth * view.focalPixels() / (kThinnestOfHeight * static_cast<float>(view.size().y));
  marks_ = field.inputs();
  overTerrain_ = world.scene.terrain().exists();
  marksCastShadows_ = params.displaceShadows;
  lod_ = {{0, ground.edgePerMetre()},
          depth,
          farthest,
          params.flat ? nullptr : &field.pages(),
          &world.scene.snowpack().pack(),
          &world.scene.snowpack().drifts()};
  seen_.select(*snow_, lod_, view);
}

gl::Pass& Level::useMesh(gl::Pass& pass, const SnowLod& lod) const {
  return pass.read(marks_)
      .use({"render/level/snow.vert", "render/level/snow.frag"})
      .set("uEdge", lod.edge.y)
      .set("uMarked", lod.marks != nullptr ? 1.0F : 0.0F)
      .set("uThinning", vec2(kThinningFrom, 1) * std::max(lod.farthest, View::kNear));
}

void Level::drawMesh(gl::Pass& pass, const View& view) {
  if (!view.mirrored()) seen_.draw(useMesh(pass.setState({.depth = gl::Depth::Write}), lod_));
}

void Level::shade(gl::Pass& pass, Ground& ground, const View& view, const gl::Target& target, gl::Rect rect) {
  pass.use({"render/level/find.comp"}).read("uColor", *target.color).read("uDepth", *target.depth);
  tiles_.find(pass, rect, 2);
  tiles_.shade(ground.useShading(pass, "render/level/snow.comp", view, target), 0, view.checkerboard());
  if (exists_ && overTerrain_)
    tiles_.shade(ground.useShading(pass, "render/level/sheltered.comp", view, target), 1, view.checkerboard());
}

void Level::drawShadow(gl::Pass& pass, const View& sunView, float texel) {
  constexpr float kThinnestTexels = 2;
  constexpr float kEdgeTexels = 5;
  if (!exists_ || lod_.depth < kThinnestTexels * texel) return;
  const SnowLod lod{.edge = {kEdgeTexels * texel, 0}, .depth = lod_.depth, .drifts = lod_.drifts};
  casting_.select(*snow_, lod, sunView);
  casting_.draw(useMesh(pass.setState(sunView.adapt(kSnowCasting)), lod));
}

void Level::drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed,
                            Box& drawn) {
  if (!exists_ || !marksCastShadows_ || seen_.markedBounds().empty() || !needed(seen_.markedBounds())) return;
  drawn.add(seen_.markedBounds().transformed(sunView.viewProjection()));
  seen_.drawMarked(useMesh(pass.setState(sunView.adapt(kSnowCasting)), lod_));
}

}  // namespace thaw::render
