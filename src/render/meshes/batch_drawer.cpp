#include "render/meshes/batch_drawer.hpp"

namespace thaw::render {
namespace {

/// A see-through part is drawn in two goes. Where its alpha is at least this, it is drawn with the solid parts, and so
/// hides what is behind it in any order and has an outline. The rest of it is blended afterwards.
constexpr float kSolidAlpha = 0.98F;
constexpr float kShadowAlpha = 0.5F;
constexpr float kFaintestAlpha = 1.5F / 255;

/// The least alpha at which the program draws a part.
float cutoffFor(const Part& part, MeshProgram program) {
  if (part.alphaMode != AlphaMode::Blend) return part.alphaCutoff;
  return program == MeshProgram::Shadow ? kShadowAlpha : program == MeshProgram::Mask ? kFaintestAlpha : kSolidAlpha;
}

}  // namespace

BatchDrawer::BatchDrawer(gl::Pass& pass, const View& view, const gl::Texture& weights, const gl::Texture& joints,
                         float shadowTexel)
    : pass_(pass), view_(view), shadowTexel_(shadowTexel) {
  pass.read("uWeights", weights).read("uJoints", joints);
  pass.read("uTexture", pass.device().white()).read("uEmissiveTexture", pass.device().white());
}

void BatchDrawer::draw(const MeshDraw& draw, MeshProgram program, gl::Depth depth, toon::DebugView shown) {
  using enum MeshProgram;
  const std::vector<Part>& parts = draw.batch->mesh->model->mesh.parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    const float cutoff = cutoffFor(part, program);
    if (part.opacity < cutoff || draw.level->runs[i].surfaceCount == 0) continue;
    usePart(draw, part, program, {cutoff, 2});
    if (program == Outline) pass_.set("uThinnestLine", draw.thinnestLine);
    if (program == Mask) pass_.set("uShown", static_cast<int>(shown));
    if (program == PixelLit) pass_.set("uBlended", 0);
    const gl::Cull cull = program == Outline ? gl::Cull::Front : part.twoSided ? gl::Cull::None : gl::Cull::Back;
    drawPart(draw, i, draw.opacity < 1 ? gl::Blend::Fade : gl::Blend::Replace, depth, cull);
  }
}

void BatchDrawer::drawBlended(const MeshDraw& draw, vec2 heights, gl::Depth depth) {
  const std::vector<Part>& parts = draw.batch->mesh->model->mesh.parts;
  // The back faces of all parts come first, since they mostly lie behind the front faces.
  for (const gl::Cull cull : {gl::Cull::Front, gl::Cull::Back}) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Part& part = parts[i];
      if (part.alphaMode != AlphaMode::Blend || (cull == gl::Cull::Front && !part.twoSided)) continue;
      usePart(draw, part, MeshProgram::PixelLit, {kFaintestAlpha, kSolidAlpha});
      pass_.set("uBlended", 1).set("uHeightRange", heights);
      drawPart(draw, i, gl::Blend::Premultiplied, depth, cull);
    }
  }
}

void BatchDrawer::drawPart(const MeshDraw& draw, std::size_t part, gl::Blend blend, gl::Depth depth, gl::Cull cull) {
  const Batch& batch = *draw.batch;
  if (const std::tuple state(blend, depth, cull, batch.mirrored, draw.opacity); std::exchange(state_, state) != state)
    pass_.setState(view_.adapt(
        {.blend = blend, .depth = depth, .cull = cull, .clockwise = batch.mirrored, .opacity = draw.opacity}));
  const toon::CoverMesh::Run& run = draw.level->runs[part];
  pass_.drawIndexed(batch.array, run.first, run.countDownTo(draw.shallowestLip), draw.count, draw.first);
}

void BatchDrawer::usePart(const MeshDraw& draw, const Part& part, MeshProgram program, vec2 alphaRange) {
  using enum MeshProgram;
  const Batch& batch = *draw.batch;
  const auto textureOf = [&](const Image* image, const Sampler& sampler) -> const gl::Texture& {
    return image != nullptr ? batch.mesh->textures.at({image, sampler}) : pass_.device().white();
  };
  const bool showsTexture = part.texture && (program == PixelLit || program == Outline);
  const int texture = part.alphaMode != AlphaMode::Opaque ? 2 : showsTexture ? 1 : 0;
  const bool extras = program == PixelLit ? batch.material->hasExtras() || part.emissive != vec3(0)
                                          : program == Outline && batch.material->params.outlineColor != vec3(0);
  select(program, batch, texture, extras);
  if (texture > 0) {
    pass_.read("uTexture", textureOf(part.texture.get(), part.sampler));
    pass_.set("uOpacity", part.opacity).set("uAlphaRange", alphaRange);
  }
  if (program == PixelLit && extras) {
    pass_.read("uEmissiveTexture", textureOf(part.emissiveTexture.get(), part.emissiveSampler));
    pass_.set("uEmissive", part.emissive);
  }
  if (program == Mask || program == PixelLit) pass_.set("uPerPixelReach", draw.perPixelReach);
}

void BatchDrawer::select(MeshProgram program, const Batch& batch, int texture, bool extras) {
  using enum MeshProgram;
  const PropMaterial& material = *batch.material;
  const bool level = batch.mesh->clusters.has_value();
  if (const std::tuple variant(program, batch.posed, texture, material.hasMaps(), extras, level);
      std::exchange(variant_, variant) != variant) {
    const gl::Options options{{"SKINNED", batch.posed},
                              {"TEXTURE", texture},
                              {"MAPS", material.hasMaps()},
                              {"EXTRAS", extras},
                              {"LEVEL", level}};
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
