#pragma once

#include "snow/field.hpp"
#include "snow/patches.hpp"
#include "stage/textures.hpp"

namespace thaw::snow {

/// Draws the terrain, displaced by the field.
class Ground {
 public:
  Ground();

  /// Chooses the mesh that the camera sees. Call once a frame, before the draws.
  void prepare(const stage::World& world, Field& field, const stage::View& view);
  /// Draws into the pass's target, through the published `view`. A mirrored view gets a coarse ground without marks.
  void draw(gl::Pass& pass, const stage::View& view);
  /// Draws depth from the sun. `withMarks` adds the displaced mesh that the camera sees.
  void drawShadow(gl::Pass& pass, const stage::View& sunView, bool withMarks);

  [[nodiscard]] std::size_t triangles() const {
    return (marked_.size() + plain_.size()) * 2 * GroundPatch::kCells * GroundPatch::kCells;
  }

 private:
  [[nodiscard]] std::vector<GroundPatch> coarsePatches(const stage::View& view) const;
  void drawPatches(gl::Pass& pass, const std::vector<GroundPatch>& patches);

  gl::Buffer indices_{"ground indices"};
  gl::Buffer instances_{"ground patches"};
  gl::VertexArray array_;
  stage::ImageSlot snowMap_;
  stage::ImageSlot dirtMap_;

  std::optional<GroundParams> params_;
  const scene::Terrain* terrain_ = nullptr;
  float edgeRadians_ = 0;
  bool detailed_ = true;
  std::vector<GroundPatch> marked_;
  std::vector<GroundPatch> plain_;
};

}  // namespace thaw::snow
