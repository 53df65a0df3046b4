// The part of Snowpack that melts it.
#include <algorithm>

#include "world/level/level_snow.hpp"
#include "world/snow/skyline.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {
namespace {

static_assert(snow::MeltRates::kSide == snow::Drifts::kSide && snow::MeltRates::kCell == snow::Drifts::kCell);

/// Piles, ruts and all that is cached wait until this many metres have melted.
constexpr float kNoticedMelt = 0.003F;

}  // namespace

void Snowpack::configureMelt() {
  const Terrain& terrain = scene_.terrain();
  const bool hadBegun = melt_.begun();
  const float thawed = melt_.thawed();
  melt_.configure({settings_.thaw, settings_.temperature, settings_.density, scene_.snowDepth(),
                   scene_.snowDepth() + drifts_.openLift(), settings_.suns[1],
                   terrain.exists() ? terrain.snowLine() : 1e6F});
  if (melt_.begun() && !hadBegun) shaded_ = false;
  takeShade();
  if (melt_.thawed() == thawed) return;
  melt_.rates().wear(ruts_, melt_.state().melted);
  ++lazyRevision_;
}

void Snowpack::takeShade() {
  if (!opened_ || !melt_.begun() || std::exchange(shaded_, true)) return;
  melt_.rates().build(drifts_.corner(), skylineOf(scene_, drifts_.corner()), settings_.suns);
  ++lazyRevision_;
  ++shadeRevision_;
}

float Snowpack::meltRateAt(vec2 point, bool withWear) const {
  if (const std::optional<float> top = scene_.levelSnow().topAt(point)) {
    // A step is no slope.
    constexpr float kStride = 0.1F;
    const auto slopeAlong = [&](vec2 way) {
      const float slope = (scene_.levelSnow().topAt(point + way * kStride).value_or(*top) - *top) / kStride;
      return std::abs(slope) < 1 ? slope : 0;
    };
    return melt_.rateAt({point, *top, {slopeAlong({1, 0}), slopeAlong({0, 1})}, false}, withWear);
  }
  const Terrain::Sample ground = scene_.terrain().at(point);
  return melt_.rateAt({point, ground.height, ground.slope, true}, withWear);
}

Snowpack::Column Snowpack::afterMelt(const Column& winter, vec2 point) const {
  if (!melt_.begun() || winter.depth <= 0) return winter;
  const float depth = melt_.state().depthLeft(winter.depth, meltRateAt(point));
  return {winter.top - winter.depth + depth, depth};
}

float Snowpack::dropAt(vec2 point) const {
  if (!melt_.begun()) return 0;
  const Column winter = winterAt(point);
  const float moved = pack_.liftAt(point);
  return std::max(winter.depth + moved, 0.0F) - std::max(afterMelt(winter, point).depth + moved, 0.0F);
}

snow::Storm Snowpack::storm() const {
  snow::Storm storm = settings_.storm;
  storm.transport *= 1 - melt_.progress();  // Snow that has been wet does not drift.
  return storm;
}

void Snowpack::stepWeather(float seconds) {
  constexpr int kStepsBetweenWear = 6;
  constexpr int kStepsBetweenRevisions = 40;
  const float weatherSeconds = seconds * settings_.timeLapse;
  const snow::Melt::State before = melt_.state();
  const std::uint64_t driftsRevision = drifts_.revision();
  snow::Storm onDrifts = storm();
  if (melt_.begun()) onDrifts.snowfall = melt_.snow(onDrifts.snowfall * weatherSeconds) / weatherSeconds;
  if (hasGround())
    drifts_.step(onDrifts, weatherSeconds, [this] {
      takeSites();
      onIce_.tellDrifts(drifts_);
    });
  fillHoles(onDrifts, weatherSeconds);
  sweeps_ += drifts_.revision() - driftsRevision;
  if (drifts_.revision() != driftsRevision) configureMelt();
  melt_.step(weatherSeconds);
  if (before.melted == 0 && melt_.begun()) shaded_ = shaded_ && settings_.storm.snowfall > 0;
  takeShade();
  meltPiles();

  const snow::Melt::State& state = melt_.state();
  unshown_ += drifts_.revision() != driftsRevision ? kNoticedMelt : std::abs(state.melted - before.melted);
  ++weatherSteps_;
  const float unworn = std::abs(state.melted - melt_.rates().wornUpTo());
  if (weatherSteps_ % kStepsBetweenWear == 0 && (unworn >= kNoticedMelt || !melt_.begun()))
    melt_.rates().wear(ruts_, state.melted);
  if (weatherSteps_ % kStepsBetweenRevisions != 0 || unshown_ < kNoticedMelt) return;
  unshown_ = 0;
  ++lazyRevision_;
  ++weatherRevisions_;
  pack_.ageGround();
}

// A pile starts to shrink once the settled snow under it has gone, and a hole grows shallower with the snow round it.
void Snowpack::meltPiles() {
  constexpr std::size_t kStepsForAll = 120;
  PilePass& pass = pilePass_;
  const std::size_t count = pack_.pages().size();
  if (pass.next >= count) {
    pass.next = SIZE_MAX;
    const auto metres = static_cast<float>(melt_.warmed() - pass.warmed);
    if (metres < kNoticedMelt) return;
    pass = {0, melt_.warmed(), metres, melt_.state()};
  }
  const snow::Melt::State from = pass.to.before(pass.metres);
  for (std::size_t left = count / kStepsForAll + 1; left > 0 && pass.next < count; ++pass.next) {
    const snow::Pack::Page& page = pack_.pages()[pass.next];
    if (page.range == vec2(0)) continue;
    --left;
    float lost = 0;
    pack_.reshape(pass.next, [&](vec2 point, float lift) {
      const float winter = winterAt(point).depth;
      if (lift < -winter - kNoticedMelt) return lift;  // It has been dug into the soil.
      const float rate = meltRateAt(point);
      const float settled = from.depthLeft(winter, rate);
      const float depth = std::max(settled + lift, 0.0F);
      const float next = std::max(depth - pass.metres * rate, 0.0F) - pass.to.depthLeft(winter, rate);
      const float rounded = std::round(next / snow::kPackQuantum) * snow::kPackQuantum;
      lost += depth - settled - rounded;
      return rounded;
    });
    if (lost != 0) pileMelt_.push_back({(vec2(page.place) + 0.5F) * snow::kPackPageMetres, lost * snow::kPackCellArea});
  }
  if (pass.next >= count) pass.next = SIZE_MAX;
}

}  // namespace thaw::scene
