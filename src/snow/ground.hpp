#pragma once

#include <functional>

#include "snow/field.hpp"
#include "snow/patches.hpp"
#include "stage/textures.hpp"
#include "stage/tiles.hpp"

namespace thaw::snow {

/// Draws the terrain, displaced by the field. The mesh is drawn as depth alone and then each pixel is shaded once, so
/// the small triangles of a print cost no shading of their own.
class Ground {
 public:
  explicit Ground(const stage::World& world);

  /// Chooses the mesh that the camera sees. Call once a frame, before the draws. In a `run` of frames, it is worth
  /// keeping the mesh and compiling more programs.
  void prepare(const stage::World& world, Field& field, const stage::View& view, bool run);
  /// Draws the mesh's depth through the published `view`. A mirrored view gets a coarse ground without marks.
  void drawMesh(gl::Pass& pass, const stage::View& view);
  /// Lists the pixels of `rect` that are still blank (see stage::Tiles::blank), for the next two.
  void findPixels(gl::Pass& pass, const stage::View& view, const gl::Target& target, gl::Rect rect);
  /// Shades those in which the mesh shows.
  void shade(gl::Pass& pass, const stage::View& view, const gl::Target& target);
  /// Runs the program in use over the rest.
  void shadeSky(gl::Pass& pass) const { tiles_.shade(pass, kinds_); }
  /// Draws the untouched ground's depth for a view from the sun that has `texel` metres to a texel.
  void drawShadow(gl::Pass& pass, const stage::View& sunView, vec3 sunDirection, float texel);
  /// Adds the marks in the mesh that the camera sees, where they are `needed`, and widens `drawn`, a box in
  /// the view's clip space, to hold them.
  void drawMarksShadow(gl::Pass& pass, const stage::View& sunView, const std::function<bool(const Box&)>& needed,
                       Box& drawn);

 private:
  void drawPatches(gl::Pass& pass, std::vector<GroundPatch> patches);
  [[nodiscard]] gl::Options displaced() const { return {{"DISPLACED"}, {"THAWING", melted_ > 0}}; }

  gl::Buffer indices_{"ground indices"};
  gl::Buffer instances_{"ground patches"};
  gl::VertexArray array_;
  stage::ImageSlot snowMap_;
  stage::ImageSlot dirtMap_;
  stage::Tiles tiles_{"ground and sky tiles"};
  int kinds_ = 1;  ///< Of ground, each with its list in `tiles_`.
  Survey survey_;
  bool exists_;

  GroundParams params_;
  float edgeRadians_ = 0;
  float reach_ = 0;  ///< How far marks move the surface.
  bool detailed_ = true;
  float melted_ = 0;  ///< The most that the thaw has lowered it.
  bool thawing_ = false;

  std::optional<Revision> revision_;  ///< In a run.
  KeptPatches kept_;
  KeptPatches keptMirrored_;
  std::vector<GroundPatch> patches_;
};

}  // namespace thaw::snow
