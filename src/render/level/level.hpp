#pragma once

#include "render/level/level_map.hpp"
#include "render/level/snow_mesh.hpp"
#include "render/terrain/ground.hpp"

namespace thaw::render {

/// Draws the snow on a scene's levels. Like the terrain, it is drawn as a mesh first, and shaded afterwards, once for
/// each pixel and by the same code. In a scene with no level it draws nothing, and compiles nothing.
class Level {
 public:
  /// What render/level/field.glsl reads.
  gl::Inputs inputs(const scene::Scene& scene) { return map_.update(scene.levelSnow()); }

  /// Chooses the mesh that the camera sees. Call once a frame, before the draws.
  void prepare(const SceneState& world, snow::Field& field, const Ground& ground, const View& view);
  [[nodiscard]] bool exists() const { return exists_; }
  /// Draws the mesh, before the objects that it hides. A mirrored view gets none.
  void drawMesh(gl::Pass& pass, const View& view);
  /// Shades the snow in `rect`, and the terrain that levels shelter. Call it after the objects and before the terrain.
  void shade(gl::Pass& pass, Ground& ground, const View& view, const gl::Target& target, gl::Rect rect);
  /// Draws the untouched snow's depth for a view from the sun that has `texel` metres to a texel.
  void drawShadow(gl::Pass& pass, const View& sunView, float texel);
  /// As Ground::drawMarksShadow().
  void drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed, Box& drawn);

 private:
  gl::Pass& useMesh(gl::Pass& pass, const SnowLod& lod) const;

  LevelMap map_;
  SnowMesh seen_;
  SnowMesh casting_;
  Tiles tiles_{"level tiles"};

  const scene::LevelSnow* snow_ = nullptr;  ///< These are for this frame.
  gl::Inputs marks_;
  SnowLod lod_{};
  bool exists_ = false;
  bool overTerrain_ = false;
  bool marksCastShadows_ = true;
};

}  // namespace thaw::render
