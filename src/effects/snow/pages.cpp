#include "effects/snow/pages.hpp"

#include <algorithm>

namespace thaw::snow {

Pages::Pages(float fieldSize, float texel, std::size_t capacity, vec2 centre)
    : fieldSize_(fieldSize), capacity_(capacity) {
  for (; levels_.size() < 2 || (levels_.size() < kMostLevels && levels_.back().texel < kCoarseEnoughTexel);
       texel *= kLevelRatio) {
    const int half = static_cast<int>(fieldSize / 2 / texel / kPageSide) + 3;
    levels_.push_back({texel, half, tableSize_.y});
    tableSize_ = {std::max(tableSize_.x, 2 * half), tableSize_.y + 2 * half};
  }
  const float block = kPageSide * levels_.back().texel;
  centre_ = block * glm::round(centre / block);
  table_.resize(static_cast<std::size_t>(tableSize_.x) * tableSize_.y);
}

Pages::Key Pages::above(Key key, int levelsUp) {
  return {key.level + levelsUp, ivec2(glm::floor((vec2(key.page) + 0.5F) / static_cast<float>(span(levelsUp))))};
}

/// Visits the nine pages of the next finer level.
template <class Visit>
void Pages::forEachUnder(Key key, Visit visit) {
  if (key.level == 0) return;
  const int half = levels_[key.level - 1].half;
  for (int i = 0; i < kLevelRatio * kLevelRatio; ++i) {
    const ivec2 page = kLevelRatio * key.page + ivec2(i % kLevelRatio, i / kLevelRatio);
    if (page == glm::clamp(page, -half, half - 1)) visit(Key{key.level - 1, page});
  }
}

Pages::Source Pages::sourceOf(Key key) const {
  int levelsUp = 0;
  for (; entry(key) == kCoarsened; ++levelsUp) key = above(key);
  return {entry(key), entry(key) != 0 ? levelsUp : 0};
}

void Pages::noteChange(Key key) {
  changes_.push_back(key);
  static std::uint64_t changesEver = 0;
  revision_ = ++changesEver;
  if (coarsened_ == 0) return;
  forEachUnder(key, [&](Key under) {
    if (entry(under) == kCoarsened) noteChange(under);
  });
}

void Pages::setEntry(Key key, Slot slot) {
  const Slot old = std::exchange(table_[indexOf(key)], slot);
  if (old == slot) return;
  if (slot == kCoarsened) ++coarsened_;
  if (old == kCoarsened) {
    --coarsened_;
  } else if (old != 0) {
    slots_[old] = {};
    free_.push_back(old);
  }
  noteChange(key);
}

Pages::Slot Pages::claim(Key key, float peak) {
  Slot slot = find(key);
  if (slot == 0) {
    if (used() >= capacity_ && exhaustedBatch_ != batch_) coarsenOldest(key.level);
    if (used() >= capacity_) exhaustedBatch_ = batch_;
    if (used() >= capacity_ && key.level != coarsestLevel()) {
      setEntry(key, kCoarsened);
      return 0;
    }
    Source inherits = sourceOf(key);
    const Page from = slots_[inherits.slot];
    if (from.fresh) inherits = {from.inherits.slot, inherits.levelsUp + from.inherits.levelsUp};
    if (free_.empty()) {
      free_.push_back(static_cast<Slot>(slots_.size()));
      slots_.emplace_back();
    }
    slot = free_.back();
    free_.pop_back();
    slots_[slot] = {key, from.live() ? from.peak : peak, batch_, true, inherits};
    setEntry(key, slot);
  }
  slots_[slot].peak = std::max(slots_[slot].peak, peak);
  slots_[slot].touched = batch_;
  return slot;
}

void Pages::release(Key key) {
  forEachUnder(key, [&](Key under) { release(under); });
  setEntry(key, 0);
}

void Pages::releaseFainterThan(float peak) {
  for (const Page& page : slots_) {
    if (page.live() && page.peak < peak) release(page.key);
  }
}

void Pages::shrink(std::size_t capacity) {
  capacity_ = capacity;
  for (; slots_.size() > capacity + 1; slots_.pop_back()) {
    const Key key = slots_.back().key;
    if (slots_.back().live()) setEntry(key, key.level == coarsestLevel() ? 0 : kCoarsened);
  }
  std::erase_if(free_, [&](Slot slot) { return slot > capacity; });
}

/// Takes from the level that has the most pages, and from one coarser than `level` only what it has above a fair share
/// of the pool. Marks then lose their detail a step at a time.
void Pages::coarsenOldest(int level) {
  std::array<std::vector<const Page*>, kMostLevels> byLevel;
  std::array<std::size_t, kMostLevels> counts{};
  for (const Page& page : slots_) {
    if (!page.live() || page.key.level == coarsestLevel()) continue;
    ++counts[page.key.level];
    if (page.touched != batch_) byLevel[page.key.level].push_back(&page);
  }
  for (int coarser = level + 1; coarser < coarsestLevel(); ++coarser) {
    if (counts[coarser] <= capacity_ / coarsestLevel()) byLevel[coarser].clear();
  }
  std::vector<const Page*>& pages = *std::ranges::max_element(byLevel, {}, [](const auto& all) { return all.size(); });
  // Many go at once, so that this search is rare.
  const auto count = static_cast<std::ptrdiff_t>(std::min(pages.size(), capacity_ / 16 + 1));
  std::ranges::nth_element(pages, pages.begin() + count, {}, &Page::touched);
  std::for_each_n(pages.begin(), count, [&](const Page* page) { setEntry(page->key, kCoarsened); });
}

Pages::Range Pages::range(int level, vec2 min, vec2 max) const {
  const Level& info = levels_[level];
  const float limit = fieldSize_ / 2;
  min -= centre_;
  max -= centre_;
  if (max.x < -limit || max.y < -limit || min.x > limit || min.y > limit) return {ivec2(0), ivec2(-1)};
  const vec2 first = glm::floor((glm::max(min, -limit) / info.texel - 2.0F) / float{kPageSide});
  const vec2 last = glm::floor((glm::min(max, limit) / info.texel + 1.0F) / float{kPageSide});
  return {ivec2(first), ivec2(last)};
}

bool Pages::anyIn(vec2 min, vec2 max, float texel) const {
  int level = 0;
  while (level < coarsestLevel() && levels_[level].texel < texel) ++level;
  const auto [first, last] = range(level, min, max);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (entry({level, {x, y}}) != 0) return true;
    }
  }
  return false;
}

Box Pages::markedBounds() const {
  const Level& finest = levels_[0];
  Box box;
  for (int y = -finest.half; y < finest.half; ++y) {
    for (int x = -finest.half; x < finest.half; ++x) {
      if (entry({0, {x, y}}) == 0) continue;
      for (const int corner : {0, 1})
        box.add(vec3(centre_ + vec2((ivec2(x, y) + corner) * kPageSide) * finest.texel, 0));
    }
  }
  return box;
}

}  // namespace thaw::snow
