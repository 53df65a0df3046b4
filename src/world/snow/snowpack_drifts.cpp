// The part of Snowpack that keeps the drifts in step with the scene, and lets the weather fill the pack's holes.
#include <algorithm>

#include "world/level/level_snow.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {
namespace {

/// The drifts stay where they are while what is looked at is within this many metres of their middle.
constexpr float kDriftsSlack = 55;

}  // namespace

bool Snowpack::hasGround() const { return scene_.terrain().exists() || !scene_.levelSnow().empty(); }

bool Snowpack::hasFirstDrifts() const { return opensWithDrifts(scene_.terrain()) || !scene_.levelSnow().empty(); }

vec2 Snowpack::centreFor(vec2 focus) const {
  const Terrain& terrain = scene_.terrain();
  if (terrain.isHeightmap() && scene_.levelSnow().empty()) {
    const vec2 play = glm::max(terrain.land().evenPart().max - snow::Drifts::kSide * snow::Drifts::kCell / 2, 0.0F);
    focus = glm::clamp(focus, -play - kDriftsSlack, play + kDriftsSlack);
  }
  focus = glm::clamp(focus, -terrain.reach(), terrain.reach());
  const vec2 away = glm::abs(focus - drifts_.centre());
  return std::max(away.x, away.y) > kDriftsSlack ? focus : drifts_.centre();
}

void Snowpack::open(vec2 focus) {
  opened_ = true;
  drifts_.centreOn(centreFor(focus));
  settleDrifts();
  configureMelt();
}

void Snowpack::follow(vec2 focus) {
  // The melt's shade and its water belong to the square in which it began.
  if (nextSites_ || melt_.begun()) return;
  const vec2 centre = centreFor(focus);
  if (centre != drifts_.centre()) nextSites_.emplace(scene_, snow::Drifts::cornerRound(centre));
}

void Snowpack::takeEdit(bool ofStillObject) {
  constexpr int kQuietSteps = 12;  // A drag makes an edit in every frame.
  if (!opened_ || (!ofStillObject && !nextSites_)) return;
  nextSites_.reset();
  if (drifts_.weathered() ||
      (drifts_.empty() && !opensWithDrifts(scene_.terrain()) && std::ranges::none_of(scene_.objects(), isLevel)))
    return;
  nextSites_.emplace(scene_, drifts_.corner());
  stepsToMapping_ = kQuietSteps;
}

void Snowpack::stepSites() {
  if (!nextSites_ || (stepsToMapping_ > 0 && --stepsToMapping_ > 0) || nextSites_->advance()) return;
  finishSettling();
}

void Snowpack::finishSettling() {
  if (!nextSites_) return;
  const vec2 corner = nextSites_->corner();
  if (drifts_.weathered() && corner == drifts_.corner()) return nextSites_.reset();
  const snow::Drifts::Past past = drifts_.past();
  drifts_.centreOn(corner + snow::Drifts::kSide * snow::Drifts::kCell / 2);
  sitesRevision_.reset();
  if (hasFirstDrifts() || !past.lifts.empty()) takeSites();
  settleDrifts();
  drifts_.resume(past, settings_.storm.wind);
  shaded_ = false;
  configureMelt();
}

void Snowpack::fillHoles(const snow::Storm& storm, float seconds) {
  constexpr std::size_t kStepsForAll = 30;
  constexpr float kLeastFilling = 0.01F;
  HolePass& pass = holePass_;
  const std::size_t count = pack_.pages().size();
  pass.saved = count > 0 ? pass.saved + snow::holeFillingRate(storm) * seconds : 0;
  if (pass.next >= count) {
    pass.next = SIZE_MAX;
    if (pass.saved < kLeastFilling) return;
    pass = {.next = 0, .filling = pass.saved};
  }
  for (std::size_t left = count / kStepsForAll + 1; left > 0 && pass.next < count; ++pass.next) {
    if (pack_.pages()[pass.next].range.x == 0) continue;
    --left;
    pack_.reshape(pass.next, [&](vec2 point, float lift) {
      // A pit in the soil is there to take water.
      if (lift > 0 || pack_.pitFloorAt(point) < 0) return lift;
      return snow::inQuanta(lift * std::exp(-pass.filling * drifts_.skyAt(point)));
    });
  }
  if (pass.next >= count) pass.next = SIZE_MAX;
}

}  // namespace thaw::scene
