#pragma once

#include "effects/snow/pack/pack.hpp"

namespace thaw::snow {

/// Which of a pack's pages are drawn, and the slot of the atlas that each has. If there are more pages than slots,
/// those nearest to the eye get them.
class AtlasSlots {
 public:
  /// With the first, which stays blank. The rest hold 4,000 m².
  static constexpr int kCount = 1024;

  struct Change {
    bool lost = false;               ///< Some page has lost its slot.
    std::vector<std::size_t> given;  ///< The indices of the pages that have just got one.
  };
  Change update(const Pack& pack, vec2 eye);
  /// Whether an update() from here may choose other pages of the same pack.
  [[nodiscard]] bool hasLeft(vec2 eye) const;
  /// 0 for a page that is not drawn.
  [[nodiscard]] int slotOf(const Pack::Page& page) const { return slots_[page.index]; }

 private:
  void giveToNearest(Change& change);

  std::vector<ivec2> places_;  ///< Of each page.
  std::vector<int> slots_;
  std::uint64_t restoredAt_ = 0;
  vec2 eye_{0};  ///< From which the nearest were last chosen.
};

}  // namespace thaw::snow
