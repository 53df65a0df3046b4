#include "effects/water/ice/marks.hpp"

#include <algorithm>

namespace thaw::water {

void IceMarks::add(const IceMark& mark) {
  constexpr std::ptrdiff_t kDroppedAtOnce = kMostIceMarks / 16;
  if (marks_.size() >= kMostIceMarks) marks_.erase(marks_.begin(), marks_.begin() + kDroppedAtOnce);
  marks_.push_back(mark);
  ++revision_;
}

void IceMarks::scratch(vec2 from, vec2 to, float strength) {
  constexpr std::size_t kMostAtOnce = 24;
  constexpr float kLongestStretch = 0.35F;
  constexpr float kJoined = 0.01F;
  for (std::size_t back = 1; back <= std::min(kMostAtOnce, marks_.size()); ++back) {
    IceMark& mark = marks_[marks_.size() - back];
    if (mark.kind != IceMark::Kind::Scratch || glm::distance(mark.to, from) > kJoined ||
        glm::distance(mark.from, to) > kLongestStretch || glm::dot(mark.to - mark.from, to - from) < 0)
      continue;
    mark.to = to;
    ++revision_;
    return;
  }
  add({IceMark::Kind::Scratch, from, to, strength});
}

void IceMarks::startCrack(vec2 from, vec2 direction, float length, float strength) {
  constexpr std::size_t kMostTips = 128;
  if (tips_.size() < kMostTips) tips_.push_back({from, direction, length, strength, random_.between(0, 0.08F)});
}

void IceMarks::step(float seconds) {
  // A real crack is over in an instant, but it goes in jerks, and those are what one sees.
  constexpr float kLongestPause = 0.07F;
  constexpr float kChanceOfFork = 0.14F;
  // NOLINTNEXTLINE(modernize-loop-convert): a fork adds a tip, which moves them all.
  for (std::size_t i = 0, count = tips_.size(); i < count; ++i) {
    Tip tip = tips_[i];
    if ((tip.wait -= seconds) <= 0) {
      const float stretch = std::min(random_.between(0.14F, 0.4F), tip.left);
      const vec2 to = tip.at + turnedBy(tip.direction, unitAt(random_.around(0.35F))) * stretch;
      const bool goesOn = hasIce_(to);
      if (goesOn) add({IceMark::Kind::Crack, tip.at, to, tip.strength * std::min(0.45F + tip.left, 1.0F)});
      tip = {to, tip.direction, goesOn ? tip.left - stretch : 0, tip.strength, random_.between(0, kLongestPause)};
      if (tip.left > stretch && random_.between(0, 1) < kChanceOfFork) {
        const float angle = std::copysign(0.7F, random_.around(1));
        startCrack(to, turnedBy(tip.direction, unitAt(angle)), tip.left / 2, 0.7F * tip.strength);
      }
    }
    tips_[i] = tip;
  }
  std::erase_if(tips_, [](const Tip& tip) { return tip.left <= 0; });
}

void IceMarks::melt(float metres) {
  constexpr float kScratchDepth = 0.003F;
  constexpr float kCrackDepth = 0.05F;
  if (marks_.empty() || (melted_ += metres) < kScratchDepth / 8) return;
  for (IceMark& mark : marks_)
    mark.strength -= melted_ / (mark.kind == IceMark::Kind::Crack ? kCrackDepth : kScratchDepth);
  std::erase_if(marks_, [&](const IceMark& mark) { return mark.strength <= 0 || !hasIce_(mark.to); });
  melted_ = 0;
  ++revision_;
}

void IceMarks::eraseIn(std::span<const vec2> outline) {
  const Region bounds = boundsOf(outline);
  std::erase_if(marks_, [&](const IceMark& mark) {
    const vec2 middle = (mark.from + mark.to) / 2.0F;
    return glm::clamp(middle, bounds.min, bounds.max) == middle && distanceTo(outline, middle) < 0;
  });
  ++revision_;
}

void IceMarks::clear() {
  marks_.clear();
  tips_.clear();
  ++revision_;
}

}  // namespace thaw::water
