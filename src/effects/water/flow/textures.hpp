#pragma once

#include <map>
#include <span>

#include "effects/water/flow/page_surface.hpp"
#include "gl/inputs.hpp"

namespace thaw::water {

class Flow;

/// A current on the GPU: an atlas with a slot for each page, and a table of the slots. Only the pages that have changed
/// are uploaded.
class FlowTextures {
 public:
  /// A square of kFlowBlockSide cells that has water of its own, or a basin's water in motion.
  struct Block {
    Box bounds;   ///< From the middle of its first cell to the middle of the next block's.
    ivec2 texel;  ///< Of its first cell, in the atlas.
    bool own;     ///< See BlockSummary.
    bool moves;
    int basin;  ///< One whose outline its page touches, or -1.
  };

  FlowTextures();

  void update(const Flow& flow);
  /// All that shaders/effects/water/flow/textures.glsl reads.
  [[nodiscard]] gl::Inputs inputs() const {
    return {{"uFlowTable", table_}, {"uFlowLevels", levels_}, {"uFlowMotion", motion_}, {"uFlowWater", water_}};
  }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  /// The Flow::revision() that the textures show.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// How many pages have been uploaded in all.
  [[nodiscard]] std::size_t uploads() const { return uploads_; }

 private:
  struct Slot {
    int index = 0;
    std::uint64_t seen = 0;     ///< The last revision at which it was wanted.
    std::uint64_t written = 0;  ///< The sum of the `changed` of the pages that it was written from.
    PagesAround pages{};        ///< They hold only within update().
    PageSummary summary;
  };
  using Place = std::pair<int, int>;

  void want(ivec2 place, const PagesAround& pages);
  void freeUnwanted();
  /// Returns whether the atlas was made anew.
  bool fitAtlas();
  /// Writes and uploads slots that lie side by side.
  void upload(std::span<Slot* const> run);
  void setEntry(Place place, int index);
  void listBlocks();

  gl::Texture table_;
  gl::Texture levels_;
  gl::Texture motion_;
  gl::Texture water_;
  std::map<Place, Slot> slots_;
  std::vector<int> freeIndices_;
  int nextIndex_ = 1;
  std::vector<Block> blocks_;
  std::vector<float> stagedLevels_;
  std::vector<std::uint32_t> stagedMotion_;
  std::vector<std::uint32_t> stagedWater_;
  std::uint64_t revision_ = 0;
  std::size_t uploads_ = 0;
};

}  // namespace thaw::water
