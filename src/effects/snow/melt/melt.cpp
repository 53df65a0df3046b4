#include "effects/snow/melt/melt.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

using glm::abs;
using glm::exp;
using glm::max;
using glm::mix;
using glm::smoothstep;
using glm::sqrt;
#include "effects/snow/melt/law.glsl"

/// Metres. Nothing that melts at all is left by then.
constexpr double kMostMelted = 50;
/// The numbers that come before the wear, in what is saved.
constexpr std::size_t kSavedNumbers = 3;

MeltState forLaw(const Melt::State& state) { return {state.melted, state.fresh, state.freshMelted}; }

/// The inverse of meltedByThaw().
float thawThatMelts(float depths) {
  constexpr int kBisections = 16;
  if (depths <= 0) return 0;
  vec2 range(0, 1);
  for (int i = 0; i < kBisections; ++i) {
    const float middle = (range.x + range.y) / 2;
    (meltedByThaw(middle) < depths ? range.x : range.y) = middle;
  }
  return range.y;
}

}  // namespace

Melt::State Melt::State::before(float metres) const {
  return {std::max(melted - metres, 0.0F), fresh, std::max(freshMelted - metres, 0.0F)};
}

float Melt::State::depthLeft(float winter, float rate) const { return snowDepthLeft(forLaw(*this), winter, rate); }

float Melt::thawed() const { return settings_.depth * meltedByThaw(settings_.thaw); }

void Melt::configure(const Settings& settings) {
  constexpr float kThinnest = 0.01F;
  constexpr float kLeastOpenShare = 0.3F;
  settings_ = settings;
  settings_.density = std::max(settings.density, 0.01F);
  settings_.depth = std::max(settings.depth, kThinnest);
  settings_.openDepth = std::max({settings.openDepth, kLeastOpenShare * settings.depth, kThinnest});
  updateState();
}

void Melt::updateState() {
  const double start = thawed();
  melted_ = std::clamp(melted_, -start, std::max(kMostMelted - start, 0.0));
  if (start + melted_ == 0) fresh_ = 0;
  freshMelted_ = fresh_ > 0 ? std::clamp(freshMelted_, -start, melted_) : 0;
  state_ = {static_cast<float>(start + melted_), static_cast<float>(fresh_),
            fresh_ > 0 ? static_cast<float>(start + freshMelted_) : 0};
  progress_ = melted_ == 0 ? settings_.thaw : thawThatMelts(state_.melted / settings_.depth);
  if (fresh_ == 0) return;
  const float freshDepth = state_.fresh * settings_.openDepth - state_.freshMelted;
  progress_ = std::min(progress_, std::clamp(1 - 2 * freshDepth / settings_.depth, 0.0F, 1.0F));
}

float Melt::snow(float metres) {
  // Snow that falls on half-melted fresh snow evens it out, this many times as fast as it falls.
  constexpr double kEvening = 4;
  constexpr double kSlowestRate = 0.3;
  if (!begun() || metres <= 0) return metres;
  const double start = thawed();
  const double whole = settings_.openDepth;
  double fresh = fresh_ * whole;
  double freshMelted = std::min(start + freshMelted_, fresh / kSlowestRate);
  const double evened = std::min(freshMelted, kEvening * metres);
  freshMelted -= evened;
  fresh = std::max(fresh - evened, 0.0);

  // The old snow comes back under the fresh, so that it is whole when the fresh is as deep as the winter's.
  const double melted = start + melted_;
  const double needed = std::max(std::min(melted, whole - fresh), 1e-9);
  const bool isWhole = metres >= needed;
  melted_ = isWhole ? -start : melted_ - melted * metres / needed;
  fresh_ = (fresh + metres) / whole;
  freshMelted_ = freshMelted - start;
  updateState();
  return isWhole ? metres - static_cast<float>(needed) : 0;
}

void Melt::step(float seconds) {
  constexpr double kSecondsInDay = 86'400;
  if (settings_.temperature <= 0) return;
  const double metres = kDegreeDayFactor * settings_.temperature * (seconds / kSecondsInDay) / settings_.density;
  warmed_ += metres;
  melted_ += metres;
  freshMelted_ += metres;
  updateState();
}

float Melt::rateAt(const Place& place, bool withWear) const {
  const float inMap = shareOfRateMap(2.0F * rates_.uvOf(place.point) - 1.0F);
  return mappedMeltRate(rates_.at(place.point, withWear), inMap, place.onDrifts ? 1 : 0, unweatheredRate()) *
         meltRateOn(place.slope, settings_.sun, place.height - settings_.snowLine);
}

void Melt::gather(std::span<const Source> sources, const State& from, const State& to, std::span<double> totals) {
  const MeltState first = forLaw(from);
  const MeltState last = forLaw(to);
  // Neighbours mostly share their inlet, so a run of them is summed before it is added.
  for (std::size_t i = 0; i < sources.size();) {
    const std::uint32_t inlet = sources[i].inlet;
    float sum = 0;
    for (; i < sources.size() && sources[i].inlet == inlet; ++i) {
      const Source& source = sources[i];
      sum += source.weight *
             (snowDepthLeft(first, source.winter, source.rate) - snowDepthLeft(last, source.winter, source.rate));
    }
    totals[inlet] += sum;
  }
}

std::vector<float> Melt::save() const {
  if (!weathered()) return {};
  std::vector<float> saved{static_cast<float>(melted_), state_.fresh, static_cast<float>(freshMelted_)};
  rates_.saveWear(saved);
  return saved;
}

void Melt::restore(std::span<const float> saved) {
  const bool given = saved.size() >= kSavedNumbers;
  melted_ = given ? saved[0] : 0;
  fresh_ = given ? std::clamp(saved[1], 0.0F, 1.0F) : 0;
  freshMelted_ = given ? saved[2] : 0;
  updateState();
  rates_.restoreWear(saved.subspan(given ? kSavedNumbers : saved.size()), state_.melted);
}

}  // namespace thaw::snow
