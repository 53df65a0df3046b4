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

void TutorialField::update(const std::vector<snow::Line>& brushes, float seconds) {
  gl::Pass(device_, "tutorial decay", {&standby_})
      .useFullScreen("effects/snow/decay.frag")
      .read("uMarks", alive_)
      .set("uOffset", ivec2(0))
      .set("uFactor", params_.decaySeconds > 0 ? std::pow(0.01F, seconds / params_.decaySeconds) : 1)
      .set("uLevels", 0.0F)
      .drawFullScreen();
  std::swap(alive_, standby_);

  const vec2 size(alive_.size());
  const vec4 ground(vec2(-metres_ / 2), metres_ / size.x, 1);
  std::vector<snow::BrushQuad> quads;
  quads.reserve(brushes.size());
  for (const snow::Line& line : brushes) {
    const vec4 press(line.radius, line.strength, params_.wallSlope(), 1);
    quads.push_back({{vec2(0), size}, ground, {line.from, line.to}, press, vec4(0), vec4(1)});
  }
  brushes_.upload(quads);
  {
    gl::Pass pass(device_, "tutorial brushes", {&alive_}, {gl::Blend::Max});
    pass.read("uNoise", device_.noise())
        .read("uWalls", device_.white())
        .use({"effects/snow/brush.vert", "effects/snow/brush.frag"}, {{"PLAIN"}})
        .set("uTargetSize", size);
    for (std::size_t i = 0; i < quads.size(); ++i) pass.drawQuads(brushes_.array(), 1, i);
  }
  whole_.upload({{{vec2(1), size - 1.0F}, vec4(ground.z)}});
  gl::Pass(device_, "tutorial normals", {&normals_})
      .use({"effects/snow/height_to_normal.vert", "effects/snow/height_to_normal.frag"})
      .set("uTargetSize", size)
      .read("uMarks", alive_)
      .drawQuads(whole_);
}

}  // namespace thaw::app
