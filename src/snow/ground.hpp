#pragma once

#include "snow/field.hpp"
#include "snow/patches.hpp"
#include "stage/textures.hpp"

namespace thaw::snow {

/// Draws the terrain, displaced by the field. The mesh is drawn as depth alone and then each pixel is shaded once, so
/// the small triangles of a print cost no shading of their own.
class Ground {
 public:
  explicit Ground(const stage::World& world);

  /// Chooses the mesh that the camera sees. Call once a frame, before the draws.
  void prepare(const stage::World& world, Field& field, const stage::View& view);
  /// Draws the mesh's depth through the published `view`. A mirrored view gets a coarse ground without marks.
  void drawMesh(gl::Pass& pass, const stage::View& view);
  /// Shades `rect` of `color` from `depth`, which must hold the mesh and nothing else.
  void shade(gl::Pass& pass, const stage::View& view, const gl::Texture& color, const gl::Texture& depth,
             gl::Rect rect);
  /// Draws depth from the sun. `withMarks` adds the displaced mesh that the camera sees, less what the `finer`
  /// cascade holds.
  void drawShadow(gl::Pass& pass, const stage::View& sunView, vec3 sunDirection, bool withMarks,
                  const std::optional<stage::View>& finer);

 private:
  [[nodiscard]] std::vector<GroundPatch> coarsePatches(const stage::View& view, float leastSlope);
  void drawPatches(gl::Pass& pass, const std::vector<GroundPatch>& patches);

  gl::Buffer indices_{"ground indices"};
  gl::Buffer instances_{"ground patches"};
  gl::VertexArray array_;
  stage::ImageSlot snowMap_;
  stage::ImageSlot dirtMap_;
  Survey survey_;
  bool exists_;

  GroundParams params_;
  float edgeRadians_ = 0;
  float reach_ = 0;  ///< How far marks move the surface.
  bool detailed_ = true;
  bool thawing_ = false;

  std::vector<GroundPatch> patches_;
};

}  // namespace thaw::snow
