#pragma once

#include <array>
#include <utility>
#include <vector>

#include "base/math.hpp"
#include "effects/snow/constants.hpp"

namespace thaw::snow {

/// Says which squares of the field have storage. The field has a few levels of detail, each three times coarser than
/// the one before. Each level is cut into pages, and only a page that has been marked takes a slot from the pool.
///
/// When the pool is full, the pages that were marked longest ago are coarsened: they give up their slots, and are read
/// from the next level that has one. Pages of the coarsest level always get a slot, so no mark is ever lost.
class Pages {
 public:
  static constexpr int kSlotsPerRow = 128;
  /// Slot 0 stays blank, and stands for all untouched ground.
  using Slot = std::uint32_t;

  struct Level {
    float texel;
    int half;      ///< The level's pages run from -half to half - 1, on both axes. The outermost stay blank.
    int firstRow;  ///< In the page table.
  };
  struct Key {
    int level;
    ivec2 page;
  };
  /// Where a page's texels are found: in its own slot, or in that of a page which is some levels coarser.
  struct Source {
    Slot slot = 0;
    int levelsUp = 0;
  };
  struct Page {
    Key key{-1};
    float peak = 0;             ///< log2 of the page's deepest mark, plus the field's half-lives when that was made.
    std::uint32_t touched = 0;  ///< The batch that last marked the page.
    bool fresh = false;         ///< The slot's texels have yet to be filled, from `inherits`.
    Source inherits;
    [[nodiscard]] bool live() const { return key.level >= 0; }
  };
  /// The first and the last page of a rectangle of pages.
  using Range = std::array<ivec2, 2>;

  /// The field is a square round the corner of a coarsest page that is nearest to `centre`. Keys count from there.
  Pages(float fieldSize, float texel, std::size_t capacity, vec2 centre = {});

  /// The page's own slot, or 0.
  [[nodiscard]] Slot find(Key key) const { return entry(key) == kCoarsened ? 0 : entry(key); }
  [[nodiscard]] Source sourceOf(Key key) const;
  /// Returns the page's slot, taken from the pool if need be. A full pool coarsens older pages, but none that were
  /// claimed since the last endBatch(). Failing that, this page is coarsened, and the result is 0.
  Slot claim(Key key, float peak);
  /// Makes a page, and all the finer pages under it, untouched ground again.
  void release(Key key);
  void releaseFainterThan(float peak);
  /// Gives up every slot past `capacity`, for good.
  void shrink(std::size_t capacity);
  void endBatch() { ++batch_; }
  /// The pages whose source has changed since the last call.
  std::vector<Key> takeChanges() { return std::exchange(changes_, {}); }
  /// Whether the slot was claimed since this was last asked of it.
  bool takeFresh(Slot slot) { return std::exchange(slots_[slot].fresh, false); }

  /// The pages of a level whose slots hold any of a rectangle.
  [[nodiscard]] Range range(int level, vec2 min, vec2 max) const;
  /// Whether any of a rectangle is marked, judged at a level whose texels are at least `texel` wide.
  [[nodiscard]] bool anyIn(vec2 min, vec2 max, float texel) const;
  /// The bounds of the finest level's marked pages, in the box's X and Y.
  [[nodiscard]] Box markedBounds() const;
  /// The page that holds this one, some levels up.
  static Key above(Key key, int levelsUp = 1);
  /// How many pages of a level fit along the side of a page that is `levelsUp` coarser.
  static int span(int levelsUp) { return std::array{1, kLevelRatio, kLevelRatio * kLevelRatio, kWidestSpan}[levelsUp]; }
  /// Where a page's slot starts on the ground.
  [[nodiscard]] vec2 corner(Key key) const {
    return centre_ + vec2(key.page * kPageSide - 1) * levels_[key.level].texel;
  }
  [[nodiscard]] ivec2 tableTexel(Key key) const {
    const Level& level = levels_[key.level];
    return key.page + ivec2(level.half, level.half + level.firstRow);
  }
  static ivec2 slotOrigin(Slot slot) { return ivec2(slot % kSlotsPerRow, slot / kSlotsPerRow) * kPageStride; }

  [[nodiscard]] vec2 centre() const { return centre_; }
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] int coarsestLevel() const { return static_cast<int>(levels_.size()) - 1; }
  [[nodiscard]] const std::vector<Page>& slots() const { return slots_; }
  [[nodiscard]] ivec2 tableSize() const { return tableSize_; }
  [[nodiscard]] std::size_t used() const { return slots_.size() - free_.size() - 1; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// Changes when a page is claimed or released. Only blank fields have the same one.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// How many pages are read from a coarser level, because the pool was full.
  [[nodiscard]] std::size_t coarsened() const { return coarsened_; }

 private:
  static constexpr Slot kCoarsened = UINT32_MAX;

  [[nodiscard]] std::size_t indexOf(Key key) const {
    const ivec2 texel = tableTexel(key);
    return static_cast<std::size_t>(texel.y) * tableSize_.x + texel.x;
  }
  [[nodiscard]] Slot entry(Key key) const { return table_[indexOf(key)]; }
  /// Frees the slot that the page had, if any.
  void setEntry(Key key, Slot slot);
  void noteChange(Key key);
  template <class Visit>
  void forEachUnder(Key key, Visit visit);
  void coarsenOldest(int level);

  float fieldSize_;
  vec2 centre_{0};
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
  std::size_t coarsened_ = 0;
};

}  // namespace thaw::snow
