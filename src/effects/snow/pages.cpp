#include "effects/snow/pages.hpp"

#include <algorithm>
#include <tuple>

namespace thaw::snow {

Pages::Pages(float fieldSize, float texel, std::size_t capacity) : fieldSize_(fieldSize), capacity_(capacity) {
  constexpr float kCoarseEnough = 0.15F;
  for (; levels_.size() < 2 || (levels_.size() < kMostLevels && levels_.back().texel < kCoarseEnough); texel *= 3) {
    const int half = static_cast<int>(fieldSize / 2 / texel / kSide) + 3;
    levels_.push_back({texel, half, tableSize_.y});
    tableSize_ = {std::max(tableSize_.x, 2 * half), tableSize_.y + 2 * half};
  }
  table_.resize(static_cast<std::size_t>(tableSize_.x) * tableSize_.y);
}

void Pages::noteChange(Key key) {
  changes_.push_back(key);
  static std::uint64_t changesEver = 0;
  revision_ = ++changesEver;
}

Pages::Slot Pages::claim(Key key, float peak) {
  Slot& slot = table_[indexOf(key)];
  if (slot == 0) {
    if (used() >= capacity_ && exhaustedBatch_ != batch_) forgetFaintest();
    if (used() >= capacity_) {
      exhaustedBatch_ = batch_;
      ++forgotten_;
      return 0;
    }
    if (free_.empty()) {
      free_.push_back(static_cast<Slot>(slots_.size()));
      slots_.emplace_back();
    }
    slot = free_.back();
    free_.pop_back();
    slots_[slot] = {key, peak};
    noteChange(key);
  }
  slots_[slot].peak = std::max(slots_[slot].peak, peak);
  slots_[slot].touched = batch_;
  return slot;
}

void Pages::release(Slot slot) {
  noteChange(slots_[slot].key);
  table_[indexOf(slots_[slot].key)] = 0;
  slots_[slot] = {};
  free_.push_back(slot);
}

void Pages::releaseFainterThan(float peak) {
  for (Slot slot = 1; slot < slots_.size(); ++slot) {
    if (slots_[slot].live() && slots_[slot].peak < peak) release(slot);
  }
}

void Pages::shrink(std::size_t capacity) {
  capacity_ = capacity;
  for (; slots_.size() > capacity + 1; slots_.pop_back()) {
    if (slots_.back().live()) release(static_cast<Slot>(slots_.size() - 1));
  }
  std::erase_if(free_, [&](Slot slot) { return slot > capacity; });
}

void Pages::forgetFaintest() {
  // Of equally deep pages, the oldest and then the finest go first.
  std::vector<std::tuple<float, std::uint32_t, int, Slot>> candidates;
  candidates.reserve(slots_.size());
  for (Slot slot = 1; slot < slots_.size(); ++slot) {
    const Page& page = slots_[slot];
    if (page.touched != batch_) candidates.emplace_back(page.peak, page.touched, page.key.level, slot);
  }
  // Many at once, so that the search is rare.
  const auto count = static_cast<std::ptrdiff_t>(std::min(candidates.size(), capacity_ / 16 + 1));
  std::ranges::nth_element(candidates, candidates.begin() + count);
  std::for_each_n(candidates.begin(), count, [&](const auto& candidate) { release(std::get<3>(candidate)); });
  forgotten_ += count;
}

std::array<ivec2, 2> Pages::range(int level, vec2 min, vec2 max) const {
  const Level& info = levels_[level];
  const float limit = fieldSize_ / 2;
  if (max.x < -limit || max.y < -limit || min.x > limit || min.y > limit) return {ivec2(0), ivec2(-1)};
  const vec2 first = glm::floor((glm::max(min, -limit) / info.texel - 2.0F) / float{kSide});
  const vec2 last = glm::floor((glm::min(max, limit) / info.texel + 1.0F) / float{kSide});
  return {ivec2(first), ivec2(last)};
}

bool Pages::anyIn(vec2 min, vec2 max, float texel) const {
  int level = 0;
  while (level + 1 < std::ssize(levels_) && levels_[level].texel < texel) ++level;
  const auto [first, last] = range(level, min, max);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (find({level, {x, y}}) != 0) return true;
    }
  }
  return false;
}

}  // namespace thaw::snow
