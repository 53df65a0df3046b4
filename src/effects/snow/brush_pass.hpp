#pragma once

#include "effects/snow/atlas.hpp"
#include "effects/snow/marks.hpp"

namespace thaw::snow {

/// Some of the field's blocks. A block is the ground of one page of the coarsest level, 8.6 m wide by default.
class Blocks {
 public:
  explicit Blocks(const Pages& pages);

  /// Adds the blocks that a mark with these bounds changes.
  void add(const Pages& pages, const Region& bounds);
  [[nodiscard]] bool touches(const Pages& pages, const Region& bounds) const;
  [[nodiscard]] bool has(ivec2 block) const { return marks_[indexOf(block)] > 0; }
  [[nodiscard]] const std::vector<ivec2>& list() const { return list_; }
  /// Moves out the blocks nearest to a point: at least one, and then as many as hold about `mostMarks`.
  Blocks takeNearest(const Pages& pages, vec2 point, std::size_t mostMarks);

 private:
  [[nodiscard]] std::size_t indexOf(ivec2 block) const {
    return static_cast<std::size_t>(block.y + half_) * 2 * half_ + block.x + half_;
  }

  int half_;
  std::vector<std::size_t> marks_;  ///< For each block, how many were added.
  std::vector<ivec2> list_;
};

/// Draws marks into the pages that they touch, at every level, with one instanced draw for each kind of brush.
class BrushPass {
 public:
  explicit BrushPass(gl::Device& device) : device_(device) {}

  /// With `only`, it leaves the other blocks as they are. Throws std::runtime_error if the GPU has no room.
  void draw(std::span<const Mark* const> marks, const FieldParams& params, Atlas& atlas, const Blocks* only = nullptr);
  /// Lets a step pass, and packs the imprints that have not been drawn for a while.
  void packIdleImprints();

 private:
  void noteUse(const Mark& mark);

  gl::Device& device_;
  gl::Quads<BrushQuad> quads_{"snow brushes"};
  /// The meshes' imprints that have textures, each with the step in which it was last drawn.
  std::map<std::weak_ptr<Imprint>, std::uint64_t, std::owner_less<>> unpacked_;
  std::uint64_t step_ = 0;
};

}  // namespace thaw::snow
