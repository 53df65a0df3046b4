#include "render/ice/snow_on_ice.hpp"

#include <algorithm>

#include "world/snow/snowpack.hpp"

namespace thaw::render {

void IceSnow::prepare(const SceneState& world, Ground& ground, IceMap& map, const std::vector<Outline>& outlines,
                      const View& view) {
  decks_.clear();
  if (!world.scene.snowpack().onIce().matters()) return;
  world_ = &world;
  ground_ = &ground;
  map_ = &map;
  eye_ = xz(view.eye());
  // Ice stands far less than this out of the water.
  constexpr float kHighestIce = 0.25F;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const scene::WaterBody& body = world.scene.water()[i];
    if (!IceMap::hasIce(world.scene, &body)) continue;
    const vec2 reach = body.open ? vec2(world.scene.terrain().reach()) : body.reach();
    Deck deck{&body, &outlines[i], ground.lod()};
    deck.lod.deck =
        Box{atHeight(body.centre - reach, body.level), atHeight(body.centre + reach, body.level + kHighestIce)};
    deck.patches = ground.patchesFor(deck.lod, view);
    if (!deck.patches.empty()) decks_.push_back(std::move(deck));
  }
}

void IceSnow::draw(gl::Pass& pass, const Deck& deck, const std::vector<GroundPatch>& patches) {
  pass.read(ground_->marks())
      .read(block_.of(world_->scene, *deck.body, *deck.outline))
      .read(map_->inputs(*world_, deck.body, eye_))
      .use(
          {"render/terrain/ground.vert", "render/terrain/ground.tesc", "render/ice/snow.tese", "render/ice/snow.frag"});
  ground_->drawPatches(pass, deck.lod, patches);
}

void IceSnow::drawMesh(gl::Pass& pass) {
  pass.setState({.depth = gl::Depth::Write, .cull = gl::Cull::Back});
  for (const Deck& deck : decks_) draw(pass, deck, deck.patches);
}

void IceSnow::drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed,
                              Box& drawn) {
  for (const Deck& deck : decks_) {
    const std::vector<GroundPatch> casters = ground_->castersAmong(deck.patches, sunView, needed, drawn);
    if (!casters.empty())
      draw(pass.setState(sunView.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Front})), deck, casters);
  }
}

}  // namespace thaw::render
