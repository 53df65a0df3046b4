#pragma once

#include "effects/snow/melt/texture.hpp"
#include "effects/snow/pack/atlas_slots.hpp"
#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
#include "gl/pass.hpp"
#include "gl/upload_ring.hpp"

namespace thaw::snow {

/// A pack and its drifts on the GPU, as textures of the lift and its slope. Only what has changed is uploaded.
class PackTextures {
 public:
  explicit PackTextures(gl::Device& device);

  /// The pack is drawn within 200 m of `eye`, as far as the atlas has slots for it.
  void update(const Pack& pack, const Drifts& drifts, vec2 eye);
  void update(const Melt& melt) { melt_.update(melt); }
  /// All that shaders/effects/snow/pack/pack.glsl reads, and the melt.
  [[nodiscard]] gl::Inputs inputs() const {
    return melt_.inputs() +
           gl::Inputs{{"uDrifts", drifts_}, {"uPackTable", table_}, {"uPackAtlas", atlas_}, {"SnowPack", block_}};
  }

 private:
  void updateDrifts(const Drifts& drifts);
  void updateTable(const Pack& pack, const AtlasSlots::Change& change, bool moved);
  void updatePages(const Pack& pack, const AtlasSlots::Change& change);
  void uploadBlock(const Region& bounds);
  /// Runs surface.comp on `count` records, each for `side` by `side` texels.
  void drawSurface(const gl::Texture& target, gl::UploadRing::Piece records, std::size_t count, int side, float spacing,
                   float lumpiness);

  gl::Device& device_;
  MeltTexture melt_;
  gl::Texture drifts_;
  gl::Texture table_;
  gl::Texture atlas_;
  gl::Buffer block_{"snowpack"};
  std::array<vec4, 3> uploadedBlock_{};
  gl::UploadRing records_;
  gl::Texture recordTexels_;
  vec2 driftsCorner_{0};
  ivec2 firstPage_{-kPackTableSide / 2};
  std::uint64_t driftsRevision_ = 0;
  std::uint64_t packRevision_ = 0;
  AtlasSlots slots_;
};

}  // namespace thaw::snow
