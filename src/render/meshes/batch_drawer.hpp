#pragma once

#include "render/meshes/batches.hpp"

namespace thaw::render {

/// What a draw of the objects makes.
enum class MeshProgram : std::uint8_t { PixelLit, VertexLit, Outline, Shadow, Mask };

/// Issues the draws of one pass, and changes program, material and state only when it must.
class BatchDrawer {
 public:
  /// `shadowTexel` is the metres to a texel, if the pass draws a shadow map.
  BatchDrawer(gl::Pass& pass, const View& view, const gl::Texture& weights, const gl::Texture& joints,
              float shadowTexel = 0);

  /// `shown` is what the mask program shows.
  void draw(const MeshDraw& draw, MeshProgram program, gl::Depth depth, toon::DebugView shown = toon::DebugView::Mask);

 private:
  /// `texture` is the option TEXTURE of render/meshes/texture.glsl.
  void select(MeshProgram program, const Batch& batch, int texture);

  gl::Pass& pass_;
  const View& view_;
  float shadowTexel_;
  std::optional<std::tuple<MeshProgram, bool, int, bool, bool>> variant_;
  const PropMaterial* material_ = nullptr;
  std::optional<vec2> motion_;
  std::optional<std::tuple<gl::Depth, gl::Cull, bool>> state_;
};

}  // namespace thaw::render
