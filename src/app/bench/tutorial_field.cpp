#include "app/bench/tutorial_field.hpp"

namespace thaw::app {

TutorialField::TutorialField(gl::Device& device, int texels, float metres, const snow::FieldParams& params)
    : device_(device),
      metres_(metres),
      params_(params),
      alive_("tutorial field", ivec2(texels), gl::Format::Rgba16F),
      standby_("tutorial field", ivec2(texels), gl::Format::Rgba16F),
      normals_("tutorial normals", ivec2(texels), gl::Format::Rgba16F) {
  alive_.fill(vec4(0));
}

void TutorialField::update(const std::vector<scene::Line>& brushes, float seconds) {
  gl::Pass(device_, "tutorial decay", {&standby_})
      .useFullScreen("effects/snow/decay.frag")
      .set("uPressed", alive_)
      .set("uFactor", params_.decaySeconds > 0 ? std::pow(0.01F, seconds / params_.decaySeconds) : 1)
      .set("uLevels", 0.0F)
      .drawFullScreen();
  std::swap(alive_, standby_);

  const vec2 size(alive_.size());
  const vec4 ground(vec2(-metres_ / 2), metres_ / size.x, 1);
  std::vector<snow::Tile> tiles{{{vec2(1), size - 1.0F}, ground}};
  for (const scene::Line& brush : brushes) {
    const snow::Dab dab = snow::Dab::line(brush, params_);
    tiles.push_back({{vec2(0), size}, ground, dab.a, dab.b, dab.c});
  }
  tiles_.upload(tiles);
  {
    gl::Pass pass(device_, "tutorial brushes", {&alive_}, {gl::Blend::Max});
    pass.use({"effects/snow/tile.vert", "effects/snow/brush.frag"}, {{"PLAIN"}})
        .set("uTargetSize", size)
        .set("uGain", 1.0F);
    for (std::size_t i = 1; i < tiles.size(); ++i) pass.drawQuads(tiles_.array(), 1, i);
  }
  gl::Pass(device_, "tutorial normals", {&normals_})
      .use({"effects/snow/tile.vert", "effects/snow/shape.frag"})
      .set("uTargetSize", size)
      .set("uPressed", alive_)
      .drawQuads(tiles_.array(), 1);
}

}  // namespace thaw::app
