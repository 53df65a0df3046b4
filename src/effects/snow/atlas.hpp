#pragma once

#include "effects/snow/pages.hpp"
#include "gl/pass.hpp"

namespace thaw::snow {

/// A rectangle of texels to draw: see effects/snow/slot_quad.glsl.
struct PageQuad {
  vec4 texels;  ///< Its corners in the target.
  vec4 value;   ///< Each vertex shader says what it takes this for.
};

/// The pages' texels on the GPU, in two textures: the marks that brushes draw, and the shapes that the normal pass
/// makes of them. shaders/effects/snow/encoding.glsl says what each holds.
///
/// Decay is a factor that readers apply. It is written into the texels once each half-life, as an exact halving, and
/// that pass takes a few rows of slots in each step, so that no step has to do it all.
class Atlas {
 public:
  static constexpr std::size_t kSlotBytes = std::size_t{8} * kPageStride * kPageStride;

  /// `halfLives` is the field's clock now.
  Atlas(float fieldSize, float texel, int poolMib, double halfLives, vec2 centre);

  Pages& pages() { return pages_; }
  [[nodiscard]] const Pages& pages() const { return pages_; }
  [[nodiscard]] const gl::Texture& marks() const { return marks_; }
  /// A slot's texels hold its marks as deep as they were at this reading of the field's clock.
  [[nodiscard]] double epochOf(Pages::Slot slot) const {
    return epoch_ + (slot / Pages::kSlotsPerRow < static_cast<unsigned>(halvedRows_) ? 1 : 0);
  }

  /// Brings the page table up to date, and fills the slots that were just claimed. If the GPU has no room for them it
  /// throws, and the pool stays at the size that it has.
  void admit(gl::Device& device);
  /// Notes that a rectangle of a slot has been drawn on.
  void touch(Pages::Slot slot, ivec2 min, ivec2 max);
  /// Runs the height-to-normal pass over what was touched.
  void updateNormals(gl::Device& device);

  /// Halves the rows whose turn has come by `halfLives`. Returns true each time that it has been through them all.
  bool decayExactly(gl::Device& device, double halfLives);
  /// The tutorial's way: multiplies every texel now, and rounds it to one of `levels` if that is not 0.
  void decayEveryTexel(gl::Device& device, double halfLives, float levels);

  /// The pages, for shaders/effects/snow/field.glsl.
  gl::Inputs inputs(double halfLives, bool refilling, gl::Filter filter);

 private:
  void grow(int rows);
  void makeRoom();
  [[nodiscard]] PageQuad freshSlot(Pages::Slot slot) const;
  void decayRow(gl::Device& device, int row, double halvings, float levels);
  void decayAllRows(gl::Device& device, double halvings, float levels);

  Pages pages_;
  double epoch_;
  int halvedRows_ = 0;  ///< These first rows of slots are a half-life ahead of `epoch_`.
  gl::Texture marks_;
  gl::Texture shapes_;
  gl::Texture decayed_;  ///< One row of slots: the other target of the decay's ping-pong.
  gl::Texture table_;
  gl::Buffer block_{"snow field"};
  gl::Quads<PageQuad> quads_{"snow pages"};
  std::vector<ivec4> dirty_;  ///< For each slot, the corners of what was touched.
  std::vector<Pages::Slot> dirtySlots_;
};

}  // namespace thaw::snow
