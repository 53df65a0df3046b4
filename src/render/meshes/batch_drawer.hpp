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
  /// Blends what draw() has left out of the see-through parts, between two heights in the world.
  void drawBlended(const MeshDraw& draw, vec2 heights, gl::Depth depth);

 private:
  /// Selects the program for a part, and gives it the part's material.
  void usePart(const MeshDraw& draw, const Part& part, MeshProgram program, vec2 alphaRange);
  /// `texture` and `extras` are the options of render/meshes/texture.glsl and params.glsl.
  void select(MeshProgram program, const Batch& batch, int texture, bool extras);
  void drawPart(const MeshDraw& draw, std::size_t part, gl::Blend blend, gl::Depth depth, gl::Cull cull);

  gl::Pass& pass_;
  const View& view_;
  float shadowTexel_;
  std::optional<std::tuple<MeshProgram, bool, int, bool, bool, bool>> variant_;
  const PropMaterial* material_ = nullptr;
  std::optional<vec2> motion_;
  std::optional<std::tuple<gl::Blend, gl::Depth, gl::Cull, bool, float>> state_;
};

}  // namespace thaw::render
