#pragma once

#include "render/meshes/batches.hpp"

namespace thaw::render {

/// Blends each chunk from one level of detail into the next over a few live frames. The new level fades in over the
/// old, and then the old fades out over the new, so one of them is always solid (Giegl and Wimmer, 2007). It costs
/// nothing while no level changes.
class LodFades {
 public:
  static constexpr int kFrames = 12;

  /// Call it when the batches have been rebuilt.
  void forget() { chunks_.clear(); }
  /// Call it before the first apply() of each frame.
  void nextFrame();
  /// Gives the draw of the chunk with this number the level that is to be solid in this frame.
  void apply(std::size_t chunk, MeshDraw& draw);
  /// The levels that are see-through in this frame.
  [[nodiscard]] const std::vector<MeshDraw>& fading() const { return fading_; }

 private:
  struct Fade {
    const toon::CoverMesh::Level* from = nullptr;
    const toon::CoverMesh::Level* to = nullptr;
    int age = kFrames;
    float allowedError = 0;
    std::uint64_t seenIn = 0;  ///< The last frame that drew the chunk.
  };

  std::vector<Fade> chunks_;
  std::vector<MeshDraw> fading_;
  std::uint64_t frame_ = 1;
};

}  // namespace thaw::render
