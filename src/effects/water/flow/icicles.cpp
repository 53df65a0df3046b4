#include "effects/water/flow/icicles.hpp"

#include <algorithm>
#include <utility>

#include "base/noise.hpp"

namespace thaw::water {
namespace {

constexpr double kIcicleDensity = 0.917;
constexpr double kWaterPerLengthCubed = kIcicleDensity * kPi / 3 * Icicles::kSlenderness * Icicles::kSlenderness;
/// Metres of length for each °C and second.
constexpr double kIcicleGrowth = 0.015 / 3600;
constexpr double kIcicleMelt = 0.006 / 3600;

double lengthOfIcicle(double volume) { return std::cbrt(volume / kWaterPerLengthCubed); }
double waterInIcicle(double length) { return kWaterPerLengthCubed * length * length * length; }

}  // namespace

float Icicles::Icicle::length() const { return static_cast<float>(lengthOfIcicle(volume)); }

float Icicles::freeze(const Brink& brink, float volume, float seconds, float frost) {
  constexpr float kFastestTrickle = 0.001F;  // Cubic metres a second from one cell. More brings too much heat.
  constexpr float kLongest = 3;
  constexpr float kShortestShare = 0.35F;
  const std::pair key(brink.cell.x, brink.cell.y);
  if (!brink.isEdge && volume > kFastestTrickle * seconds) return volume;
  if (all_.size() >= kMost && !all_.contains(key)) return volume;
  const float luck = hashUnit(hashBits(static_cast<std::uint32_t>(key.first)) + static_cast<std::uint32_t>(key.second));
  const float share = glm::mix(kShortestShare, 1.0F, luck * luck);
  const double longest = share * std::clamp(brink.lip.y - brink.foot.y, kBrinkDrop, kLongest);
  Icicle& icicle = all_.try_emplace(key, Icicle{brink}).first->second;
  const double wanted = std::min(lengthOfIcicle(icicle.volume) + kIcicleGrowth * share * frost, longest);
  const auto left = static_cast<float>(volume - std::clamp(waterInIcicle(wanted) - icicle.volume, 0.0, double{volume}));
  icicle.volume += double{volume} - left;
  return left;
}

void Icicles::melt(Flow& flow, float thaw) {
  // They melt a little at a time, in drops that are large enough for the flow to count.
  constexpr double kShortestMelt = 0.002;
  thawOwed_ = all_.empty() ? 0 : thawOwed_ + std::max(thaw, 0.0F);
  thaw = kIcicleMelt * thawOwed_ >= kShortestMelt ? std::exchange(thawOwed_, 0.0F) : 0;
  for (auto entry = all_.begin(); entry != all_.end();) {
    Icicle& icicle = entry->second;
    const Brink& brink = icicle.brink;
    const FlowPage* page = flow.find(flowPageOf(brink.cell));
    const bool hangs = page == nullptr || page->ground.bed[indexInFlowPage(brink.cell)] > brink.lip.y - kBrinkDrop;
    double kept = hangs ? icicle.volume : 0;
    if (thaw > 0) kept = std::min(kept, waterInIcicle(std::max(lengthOfIcicle(kept) - kIcicleMelt * thaw, 0.0)));
    if (kept < icicle.volume) flow.add(xz(brink.foot), kFlowCell / 2, icicle.volume - kept);
    icicle.volume = kept;
    entry = kept > 0 ? std::next(entry) : all_.erase(entry);
  }
}

double Icicles::volume() const {
  double sum = 0;
  for (const auto& entry : all_) sum += entry.second.volume;
  return sum;
}

}  // namespace thaw::water
