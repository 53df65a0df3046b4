#pragma once

#include <array>
#include <utility>
#include <vector>

#include "base/math.hpp"

namespace thaw::snow {

/// Which squares of the field have storage. The field has a few levels, each three times coarser than the one before;
/// each level is cut into pages, and only a page that has been marked takes a slot from the pool.
class Pages {
 public:
  static constexpr int kSide = 32;  ///< Texels of ground in a page.
  /// Texels in a slot. A slot repeats one texel of its neighbours before the page and two after it, so that neither
  /// the slope pass nor bilinear filtering ever leaves it.
  static constexpr int kStride = kSide + 3;
  static constexpr int kSlotsPerRow = 128;
  static constexpr int kMostLevels = 4;
  /// Slot 0 stays blank, and stands for all untouched ground.
  using Slot = std::uint32_t;

  struct Level {
    float texel;
    int half;      ///< Its pages run from -half to half - 1, on both axes. The outermost stay blank.
    int firstRow;  ///< In the page table.
  };
  struct Key {
    int level;
    ivec2 page;
  };
  struct Page {
    Key key{-1};
    float peak = 0;  ///< log2 of its deepest mark, plus the field's half-lives when that was made.
    std::uint32_t touched = 0;
    [[nodiscard]] bool live() const { return key.level >= 0; }
  };

  Pages(float fieldSize, float texel, std::size_t capacity);

  [[nodiscard]] Slot find(Key key) const { return table_[indexOf(key)]; }
  /// The page's slot, taken from the pool if need be. A full pool gives up its faintest pages, but none that were
  /// claimed since the last endBatch(); failing that, this returns 0.
  Slot claim(Key key, float peak);
  void release(Slot slot);
  void releaseFainterThan(float peak);
  /// Gives up every slot past `capacity`, for good.
  void shrink(std::size_t capacity);
  void endBatch() { ++batch_; }
  /// The pages whose slot has changed since the last call.
  std::vector<Key> takeChanges() { return std::exchange(changes_, {}); }

  /// The first and last pages of a level whose slots hold any of a rectangle.
  [[nodiscard]] std::array<ivec2, 2> range(int level, vec2 min, vec2 max) const;
  /// Whether any of a rectangle is marked, judged at a level whose texels are at least `texel` wide.
  [[nodiscard]] bool anyIn(vec2 min, vec2 max, float texel) const;
  /// Where a page's slot starts on the ground.
  [[nodiscard]] vec2 corner(Key key) const { return vec2(key.page * kSide - 1) * levels_[key.level].texel; }
  [[nodiscard]] ivec2 tableTexel(Key key) const {
    const Level& level = levels_[key.level];
    return key.page + ivec2(level.half, level.half + level.firstRow);
  }
  static ivec2 slotOrigin(Slot slot) { return ivec2(slot % kSlotsPerRow, slot / kSlotsPerRow) * kStride; }

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] const std::vector<Page>& slots() const { return slots_; }
  [[nodiscard]] ivec2 tableSize() const { return tableSize_; }
  [[nodiscard]] std::size_t used() const { return slots_.size() - free_.size() - 1; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// Changes when a page is claimed or released. Only blank fields have the same one.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::size_t forgotten() const { return forgotten_; }

 private:
  [[nodiscard]] std::size_t indexOf(Key key) const {
    const ivec2 texel = tableTexel(key);
    return static_cast<std::size_t>(texel.y) * tableSize_.x + texel.x;
  }
  void forgetFaintest();
  void noteChange(Key key);

  float fieldSize_;
  std::size_t capacity_;
  std::vector<Level> levels_;
  ivec2 tableSize_{0};
  std::vector<Slot> table_;
  std::vector<Page> slots_{1};
  std::vector<Slot> free_;
  std::vector<Key> changes_;
  std::uint64_t revision_ = 0;
  std::uint32_t batch_ = 1;
  std::uint32_t exhaustedBatch_ = 0;
  std::size_t forgotten_ = 0;
};

}  // namespace thaw::snow
