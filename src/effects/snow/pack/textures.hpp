#pragma once

#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
#include "gl/pass.hpp"

namespace thaw::snow {

/// A pack and its drifts on the GPU, as textures of the lift and its slope. Only what has changed is uploaded.
class PackTextures {
 public:
  explicit PackTextures(gl::Device& device);

  /// The pack is drawn within 200 m of `eye`.
  void update(const Pack& pack, const Drifts& drifts, vec2 eye);
  /// All that shaders/effects/snow/pack/pack.glsl reads.
  [[nodiscard]] gl::Inputs inputs() const {
    return {{"uDrifts", drifts_}, {"uPackTable", table_}, {"uPackAtlas", atlas_}, {"SnowPack", block_}};
  }

 private:
  /// A square of lifts for pack/surface.comp.
  struct Square {
    vec2 texel;  ///< Where it goes.
    vec2 corner;
  };

  void updateDrifts(const Drifts& drifts);
  void updateTable(const Pack& pack);
  void updatePages(const Pack& pack);
  void uploadBlock(const Region& bounds);
  /// `lifts` holds each square's `side` by `side` values, in an apron of one more all round.
  void drawSurface(const gl::Texture& target, const std::vector<Square>& squares, const std::vector<float>& lifts,
                   int side, float spacing, float lumpiness);

  gl::Device& device_;
  gl::Texture drifts_;
  gl::Texture table_;
  gl::Texture atlas_;
  gl::Buffer block_{"snowpack"};
  gl::Buffer squares_{"snowpack squares"};
  gl::Buffer lifts_{"snowpack lifts"};
  std::vector<float> staged_;
  vec2 driftsCorner_{0};
  ivec2 firstPage_{-kPackTableSide / 2};
  std::uint64_t driftsRevision_ = 0;
  std::uint64_t packRevision_ = 0;
  std::vector<ivec2> places_;  ///< Of the pages in the table.
};

}  // namespace thaw::snow
