#include "effects/snow/pack/atlas_slots.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace thaw::snow {

bool AtlasSlots::hasLeft(vec2 eye) const {
  constexpr float kSlack = 4;  // Metres.
  return std::ssize(slots_) >= kCount && glm::distance(eye, eye_) > kSlack;
}

AtlasSlots::Change AtlasSlots::update(const Pack& pack, vec2 eye) {
  const std::deque<Pack::Page>& pages = pack.pages();
  Change change{.lost = std::exchange(restoredAt_, pack.restoredAt()) != pack.restoredAt()};
  if (change.lost) {
    places_.clear();
    slots_.clear();
  }
  const bool grew = pages.size() > places_.size();
  for (std::size_t index = places_.size(); index < pages.size(); ++index) {
    const int slot = static_cast<int>(index) + 1;
    places_.push_back(pages[index].place);
    slots_.push_back(slot < kCount ? slot : 0);
    if (slot < kCount) change.given.push_back(index);
  }
  if (hasLeft(eye) || (grew && std::ssize(slots_) >= kCount)) {
    eye_ = eye;
    giveToNearest(change);
  }
  return change;
}

void AtlasSlots::giveToNearest(Change& change) {
  std::vector<std::size_t> order(places_.size());
  std::iota(order.begin(), order.end(), 0);
  const auto firstLeftOut = order.begin() + (kCount - 1);
  std::ranges::nth_element(order, firstLeftOut, {}, [&](std::size_t index) {
    return std::pair(glm::distance((vec2(places_[index]) + 0.5F) * kPackPageMetres, eye_), index);
  });
  // Every slot is taken, so there are as many far pages with one as near pages without.
  auto giver = firstLeftOut;
  for (const std::size_t index : std::span(order.begin(), firstLeftOut)) {
    if (slots_[index] != 0) continue;
    while (slots_[*giver] == 0) ++giver;
    std::swap(slots_[index], slots_[*giver]);
    change.given.push_back(index);
    change.lost = true;
  }
  std::erase_if(change.given, [&](std::size_t index) { return slots_[index] == 0; });
}

}  // namespace thaw::snow
