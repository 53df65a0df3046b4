#include "effects/toon/painter.hpp"

namespace thaw::toon {

void Painter::draw(const Draw& draw, Stage stage, gl::Depth depth, DebugView debugView) {
  const Batch& batch = *draw.batch;
  const std::vector<Part>& parts = batch.form->model->mesh.parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    const bool textured = part.texture && (part.alphaCutoff > 0 || stage == Stage::Surface || stage == Stage::Outline);
    select(stage, batch, textured ? (part.alphaCutoff > 0 ? 2 : 1) : 0);
    if (textured) pass_.set("uTexture", batch.form->textures.at(part.texture.get())).set("uCutoff", part.alphaCutoff);
    if (stage == Stage::Outline) pass_.set("uThinnest", draw.thinnestLine);
    if (stage == Stage::Mask) pass_.set("uShown", static_cast<int>(debugView));
    if (stage == Stage::Mask || stage == Stage::Surface) pass_.set("uPerPixelReach", draw.perPixelReach);
    const gl::Cull cull = stage == Stage::Outline ? gl::Cull::Front : part.twoSided ? gl::Cull::None : gl::Cull::Back;
    if (const std::tuple state(depth, cull, batch.mirrored); std::exchange(state_, state) != state) {
      pass_.setState(view_.adapt({.depth = depth, .cull = cull, .clockwise = batch.mirrored}));
    }
    const Form::Run& run = draw.level->runs[i];
    pass_.drawIndexed(batch.array, run.first, run.countDownTo(draw.shallowest), draw.count, draw.first);
  }
}

void Painter::select(Stage stage, const Batch& batch, int texture) {
  const Material& material = *batch.material;
  const bool extras = stage == Stage::Surface && material.hasExtras();
  if (const std::tuple program(stage, batch.posed, texture, material.hasMaps(), extras);
      std::exchange(program_, program) != program) {
    const gl::Options options{
        {"SKINNED", batch.posed}, {"TEXTURE", texture}, {"MAPS", material.hasMaps()}, {"EXTRAS", extras}};
    switch (stage) {
      case Stage::Surface: pass_.use({"effects/toon/surface.vert", "effects/toon/surface.frag"}, options); break;
      case Stage::FarSurface: pass_.use({"effects/toon/surface.vert", "effects/toon/far.frag"}, options); break;
      case Stage::Outline: pass_.use({"effects/toon/outline.vert", "effects/toon/outline.frag"}, options); break;
      case Stage::Shadow: pass_.use({"effects/toon/shadow.vert", "effects/toon/shadow.frag"}, options); break;
      case Stage::Mask: pass_.use({"effects/toon/surface.vert", "effects/toon/mask.frag"}, options); break;
    }
    pass_.set("uWeights", weights_).set("uJoints", joints_).set("uTexel", texel_);
    for (const char* map : {"uTexture", "uBaseMap", "uRamp", "uSnowRamp", "uGuideMap"})
      pass_.read(map, pass_.device().white());
    material_ = nullptr;
    motion_.reset();
  }
  if (std::exchange(material_, &material) != &material) material.bind(pass_);

  if (const vec2 motion(batch.sway, batch.stillness); std::exchange(motion_, motion) != motion)
    pass_.set("uSway", batch.sway).set("uStill", batch.stillness);
}

}  // namespace thaw::toon
