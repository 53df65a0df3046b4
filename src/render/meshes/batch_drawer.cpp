#include "render/meshes/batch_drawer.hpp"

namespace thaw::render {

BatchDrawer::BatchDrawer(gl::Pass& pass, const View& view, const gl::Texture& weights, const gl::Texture& joints,
                         float shadowTexel)
    : pass_(pass), view_(view), shadowTexel_(shadowTexel) {
  pass.read("uWeights", weights).read("uJoints", joints).read("uTexture", pass.device().white());
}

void BatchDrawer::draw(const MeshDraw& draw, MeshProgram program, gl::Depth depth, toon::DebugView shown) {
  using enum MeshProgram;
  const Batch& batch = *draw.batch;
  const std::vector<Part>& parts = batch.mesh->model->mesh.parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    const bool textured = part.texture && (part.alphaCutoff > 0 || program == PixelLit || program == Outline);
    select(program, batch, textured ? (part.alphaCutoff > 0 ? 2 : 1) : 0);
    if (textured) pass_.read("uTexture", batch.mesh->textures.at(part.texture.get())).set("uCutoff", part.alphaCutoff);
    if (program == Outline) pass_.set("uThinnestLine", draw.thinnestLine);
    if (program == Mask) pass_.set("uShown", static_cast<int>(shown));
    if (program == Mask || program == PixelLit) pass_.set("uPerPixelReach", draw.perPixelReach);
    const gl::Cull cull = program == Outline ? gl::Cull::Front : part.twoSided ? gl::Cull::None : gl::Cull::Back;
    if (const std::tuple state(depth, cull, batch.mirrored); std::exchange(state_, state) != state) {
      pass_.setState(view_.adapt({.depth = depth, .cull = cull, .clockwise = batch.mirrored}));
    }
    const toon::CoverMesh::Run& run = draw.level->runs[i];
    pass_.drawIndexed(batch.array, run.first, run.countDownTo(draw.shallowestLip), draw.count, draw.first);
  }
}

void BatchDrawer::select(MeshProgram program, const Batch& batch, int texture) {
  using enum MeshProgram;
  const PropMaterial& material = *batch.material;
  const bool extras = program == PixelLit && material.hasExtras();
  if (const std::tuple variant(program, batch.posed, texture, material.hasMaps(), extras);
      std::exchange(variant_, variant) != variant) {
    const gl::Options options{
        {"SKINNED", batch.posed}, {"TEXTURE", texture}, {"MAPS", material.hasMaps()}, {"EXTRAS", extras}};
    switch (program) {
      case PixelLit: pass_.use({"render/meshes/surface.vert", "render/meshes/surface.frag"}, options); break;
      case VertexLit: pass_.use({"render/meshes/surface.vert", "render/meshes/vertex_lit.frag"}, options); break;
      case Outline: pass_.use({"render/meshes/outline.vert", "render/meshes/outline.frag"}, options); break;
      case Shadow: pass_.use({"render/meshes/shadow.vert", "render/meshes/shadow.frag"}, options); break;
      case Mask: pass_.use({"render/meshes/surface.vert", "render/meshes/mask.frag"}, options); break;
    }
    pass_.set("uShadowTexel", shadowTexel_);
    motion_.reset();
  }
  if (std::exchange(material_, &material) != &material) pass_.read(material.inputs());
  if (const vec2 motion(batch.sway, batch.stillness); std::exchange(motion_, motion) != motion)
    pass_.set("uSway", batch.sway).set("uStillness", batch.stillness);
}

}  // namespace thaw::render
