#pragma once

#include "effects/toon/batches.hpp"

namespace thaw::toon {

enum class Stage : std::uint8_t { Surface, FarSurface, Outline, Shadow, Mask };

/// Draws with one stage's programs, changing program, material and state only when it must.
class Painter {
 public:
  /// `texel` is the metres to a texel of a shadow map.
  Painter(gl::Pass& pass, const render::View& view, const gl::Texture& weights, const gl::Texture& joints,
          float texel = 0)
      : pass_(pass), view_(view), weights_(weights), joints_(joints), texel_(texel) {}

  /// `debugView` is what the mask stage shows.
  void draw(const Draw& draw, Stage stage, gl::Depth depth, DebugView debugView = DebugView::Mask);

 private:
  void select(Stage stage, const Batch& batch, int texture);

  gl::Pass& pass_;
  const render::View& view_;
  const gl::Texture& weights_;
  const gl::Texture& joints_;
  float texel_;
  std::optional<std::tuple<Stage, bool, int, bool, bool>> program_;
  const Material* material_ = nullptr;
  std::optional<vec2> motion_;
  std::optional<std::tuple<gl::Depth, gl::Cull, bool>> state_;
};

}  // namespace thaw::toon
