#pragma once

#include <functional>

#include "effects/snow/field.hpp"
#include "render/scene_state.hpp"
#include "render/terrain/patches.hpp"
#include "render/tiles.hpp"

namespace thaw::render {

/// Draws the terrain, displaced by the field. The mesh is drawn as depth alone and then each pixel is shaded once, so
/// the small triangles of a print cost no shading of their own.
class Ground {
 public:
  Ground(const SceneState& world, const gl::Tuning& tuning);

  /// Call it when the scene's terrain has changed.
  void takeTerrain(const scene::Terrain& terrain) {
    terrain_.clear();
    exists_ = terrain.exists();
  }

  /// Chooses the mesh that the camera sees. Call once a frame, before the draws. In a `run` of frames, it is worth
  /// compiling more programs.
  void prepare(const SceneState& world, snow::Field& field, const View& view, bool run);
  /// Draws the mesh's depth through the current `view`. A mirrored view gets a coarse ground without marks.
  void drawMesh(gl::Pass& pass, const View& view);
  /// Lists the pixels of `rect` that are still blank (see Tiles::blank), for the next two.
  void findPixels(gl::Pass& pass, const View& view, const gl::Target& target, gl::Rect rect);
  /// Shades those in which the mesh shows.
  void shade(gl::Pass& pass, const View& view, const gl::Target& target);
  /// Selects a compute shader that includes render/terrain/ground.glsl, for the Tiles of one `kind` of ground.
  gl::Pass& useShading(gl::Pass& pass, std::string_view shader, const View& view, const gl::Target& target,
                       int kind = 0);
  /// The longest that an edge of the camera's mesh may be in marked ground, for each metre from the eye.
  [[nodiscard]] float edgePerMetre() const { return edgePerMetre_; }
  /// Runs the program in use over the rest.
  void shadeSky(gl::Pass& pass) const { tiles_.shade(pass, kinds_); }
  /// Draws the untouched ground's depth for a view from the sun that has `texel` metres to a texel.
  void drawShadow(gl::Pass& pass, const View& sunView, vec3 sunDirection, float texel);
  /// Adds the marks in the mesh that the camera sees, where they are `needed`, and widens `drawn`, a box in
  /// the view's clip space, to hold them.
  void drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed, Box& drawn);

  // The rest is for other snow that has the ground's mesh.
  /// Those of the camera's view, in this frame.
  [[nodiscard]] const GroundLod& lod() const { return lod_; }
  [[nodiscard]] const gl::Inputs& marks() const { return marks_; }
  std::vector<GroundPatch> patchesFor(const GroundLod& lod, const View& view) {
    return selectPatches(terrain_, lod, view, tuning_);
  }
  /// The patches that drawMarksShadow() would draw.
  std::vector<GroundPatch> castersAmong(const std::vector<GroundPatch>& patches, const View& sunView,
                                        const std::function<bool(const Box&)>& needed, Box& drawn) const;
  /// Draws with the program in use, which begins with render/terrain/ground.vert and ground.tesc.
  void drawPatches(gl::Pass& pass, const GroundLod& lod, const std::vector<GroundPatch>& patches);

 private:
  [[nodiscard]] gl::Options meshOptions(bool displaced) const;
  /// Selects the tessellation shaders, for a surface that marks displace or for a stand-in without them.
  gl::Pass& useMesh(gl::Pass& pass, bool displaced) const;

  gl::Tuning tuning_;
  gl::Buffer buffer_{"ground patches"};
  gl::VertexArray array_;
  Tiles tiles_{"ground and sky tiles"};
  int kinds_ = 1;  ///< Of ground, each with its list in `tiles_`.
  TerrainQuadtree terrain_;
  bool exists_;

  gl::Inputs marks_;  ///< The snow's field, for this frame.
  snow::GroundParams params_;
  float reach_ = 0;  ///< How far marks move the surface.
  bool detailed_ = true;
  float melted_ = 0;  ///< The most that the melt has lowered it, apart from its drifts.
  bool thawing_ = false;
  bool sheltered_ = false;  ///< There is a level.
  bool iced_ = false;       ///< Snow may lie on ice.
  const snow::Drifts* drifts_ = nullptr;
  float edgePerMetre_ = 0;

  bool run_ = false;

  GroundLod lod_{};  ///< Of the camera's view, as are the patches.
  std::vector<GroundPatch> patches_;
};

}  // namespace thaw::render
