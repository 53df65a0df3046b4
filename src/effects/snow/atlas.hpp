#pragma once

#include "effects/snow/pages.hpp"
#include "gl/pass.hpp"

namespace thaw::snow {

/// A rectangle of one slot, for effects/snow/tile.vert.
struct Tile {
  vec4 texels;  ///< Its corners in the target.
  vec4 ground;  ///< Where its first corner is on the ground, the size of a texel, and samples a side in each.
  vec4 a;       ///< These three are the fragment shader's own.
  vec4 b;
  vec4 c;
};

/// A copy of some pages, kept on the GPU.
struct Snapshot {
  struct Page {
    Pages::Key key;
    Pages::Slot slot;  ///< In the atlas, and once saved, in `texels`. 0 for a page that had no storage.
    float peak;

    static Page of(const Pages& pages, Pages::Key key) {
      return {key, pages.find(key), pages.slots()[pages.find(key)].peak};
    }
  };
  std::vector<Page> pages;
  gl::Texture texels;
  double epoch = 0;
  Pages::Slot used = 0;

  /// The slots that `texels` has, after slot 0.
  [[nodiscard]] std::size_t room() const {
    const ivec2 slots = texels.size() / Pages::kStride;
    return static_cast<std::size_t>(slots.x) * slots.y - 1;
  }
};

/// The pages' texels on the GPU: shaders/effects/snow/field.glsl says what they hold.
class Atlas {
 public:
  static constexpr std::size_t kSlotBytes = std::size_t{8} * Pages::kStride * Pages::kStride;

  /// `halfLives` is the field's clock now.
  Atlas(float fieldSize, float texel, int poolMib, double halfLives);

  Pages& pages() { return pages_; }
  [[nodiscard]] const Pages& pages() const { return pages_; }
  [[nodiscard]] const gl::Texture& pressed() const { return stores_[front_].pressed; }
  /// The texels hold marks as deep as they were at this reading of the field's clock.
  [[nodiscard]] double epoch() const { return epoch_; }
  [[nodiscard]] float scaleAt(double halfLives) const { return static_cast<float>(std::exp2(epoch_ - halfLives)); }
  [[nodiscard]] std::size_t bytes() const;

  /// Brings the page table up to date, and blanks the slots that were just claimed. If the GPU has no room for them it
  /// throws, and the pool stays at the size that it has.
  void admit(gl::Device& device);
  /// Notes that a rectangle of a slot has been drawn on.
  void touch(Pages::Slot slot, ivec2 min, ivec2 max);
  /// The height-to-normal pass, over what was touched.
  void reshape(gl::Device& device);
  /// The decay pass: multiplies every texel by 2^-halvings, rounding it to one of `levels` if that is not 0.
  void decay(gl::Device& device, double halvings, float levels);

  /// Copies pages into the last of the snapshots, or into a new one.
  void save(gl::Device& device, const std::vector<Snapshot::Page>& pages, std::vector<Snapshot>& snapshots);
  /// Puts the pages back as they were, less the decay since.
  void restore(gl::Device& device, const std::vector<Snapshot>& snapshots);

  /// Makes this the field that shaders/effects/snow/field.glsl reads.
  void publish(gl::Device& device, double halfLives, bool fading, gl::Filter filter);

 private:
  /// Marks and their shapes take four bytes a texel each, so either store can hold either. The decay pass writes the
  /// marks over the old shapes and the two change roles: a ping-pong that needs no third texture.
  struct Store {
    gl::Texture shape;
    gl::Texture pressed;
  };

  void grow(int rows);
  void makeRoom();

  Pages pages_;
  double epoch_;
  std::array<Store, 2> stores_;
  std::size_t front_ = 0;
  gl::Texture table_;
  gl::Quads<Tile> tiles_{"snow tiles"};
  std::vector<ivec4> dirty_;  ///< For each slot.
  std::vector<Pages::Slot> dirtySlots_;
};

}  // namespace thaw::snow
