// The part of Floes that keeps them, and floats and drifts each one.
#include "effects/water/ice/floes.hpp"

#include <algorithm>

namespace thaw::water {
namespace {

constexpr float kKilogramsOfWater = 1000;  // In a cubic metre.
constexpr float kSmallestFloe = 0.01F;     // Square metres.
constexpr float kFastestFloe = 8;
constexpr float kSteepestFloe = 0.45F;

/// The metres of water that move with a floe as it bobs: its own draught, and the water that it has to push aside.
float heavingDepth(const Floe& floe) {
  constexpr float kAddedDepthOfWidth = 0.24F;
  return kIceDensity * floe.thickness + kAddedDepthOfWidth * std::sqrt(floe.area);
}

/// The second moment of its area about a diameter, as if it were round.
float areaMoment(const Floe& floe) { return floe.area * floe.area / (4 * kPi); }

float restingTop(const Floe& floe) {
  return std::max(floe.level + kFreeboard * floe.thickness, floe.bed + floe.thickness);
}

void bob(Floe& floe, float seconds) {
  constexpr float kDampingRatio = 0.18F;
  constexpr float kDeepestDuck = 0.04F;  // How far a load that it cannot carry holds it under.
  const float stiffness = kGravity / heavingDepth(floe);
  const float divisor = 1 + (2 * kDampingRatio * std::sqrt(stiffness) + stiffness * seconds) * seconds;
  const float sunk = std::min(floe.load / (kKilogramsOfWater * floe.area), kFreeboard * floe.thickness + kDeepestDuck);
  vec2 slope = -floe.loadMoment / (kKilogramsOfWater * areaMoment(floe));
  slope *= kSteepestFloe / std::max(glm::length(slope), kSteepestFloe);
  floe.rise = (floe.rise + stiffness * (restingTop(floe) - sunk - floe.top) * seconds) / divisor;
  floe.tipping = (floe.tipping + stiffness * (slope - floe.slope) * seconds) / divisor;
  floe.top += floe.rise * seconds;
  floe.slope = glm::clamp(floe.slope + floe.tipping * seconds, -kSteepestFloe, kSteepestFloe);
  floe.load = 0;
  floe.loadMoment = vec2(0);
}

void drift(Floe& floe, vec2 wind, float seconds) {
  constexpr float kShareOfWind = 0.025F;  // Nansen's rule.
  constexpr float kSecondsToFollow = 0.8F;
  constexpr float kSecondsPerMetreThick = 8;
  constexpr float kSecondsToRunAground = 0.1F;
  const bool isAground = floe.level - floe.bed < kIceDensity * floe.thickness;
  const float lag = isAground ? kSecondsToRunAground : kSecondsToFollow + kSecondsPerMetreThick * floe.thickness;
  const float share = seconds / (seconds + lag);
  floe.velocity += ((isAground ? vec2(0) : floe.current + wind * kShareOfWind) - floe.velocity) * share;
  floe.spin -= floe.spin * share;
}

}  // namespace

Polygon Slab::outlineInWorld() const {
  Polygon world(outline().begin(), outline().end());
  for (vec2& corner : world) corner = toWorld(corner);
  return world;
}

void Slab::setOutline(std::span<const vec2> convex) {
  cornerCount = convex.size();
  radius = 0;
  for (std::size_t i = 0; i < cornerCount; ++i) {
    corners[i] = convex[i];
    radius = std::max(radius, glm::length(corners[i]));
  }
}

FloeObstacle hullOfOval(vec2 at, vec2 halfSize, float heading) {
  std::array<vec2, kMostFloeCorners> oval{};
  for (std::size_t i = 0; i < oval.size(); ++i)
    oval[i] = unitAt(2 * kPi * static_cast<float>(i) / kMostFloeCorners) * glm::max(halfSize, 0.01F);
  FloeObstacle hull;
  hull.setOutline(oval);
  hull.at = at;
  hull.angle = -heading;
  return hull;
}

float Floe::reserve() const { return kKilogramsOfWater * kFreeboard * thickness * area; }

Floe* Floes::add(Polygon outline, float thickness, float age) {
  outline = hullOf(std::move(outline), kMostFloeCorners);
  if (outline.empty()) return nullptr;
  Floe floe;
  floe.at = floe.origin = centroidOf(outline);
  for (vec2& corner : outline) corner -= floe.at;
  floe.setOutline(outline);
  floe.thickness = thickness;
  floe.age = age;
  return add(floe);
}

Floe* Floes::add(Floe floe) {
  floe.area = areaOf(floe.outline());
  const std::optional<Sounding> water = sound_(floe.at);
  if (!water || floes_.size() >= kMostFloes || floe.area < kSmallestFloe || floe.thickness < kThinnestIce)
    return nullptr;
  floe.id = nextId_++;
  floe.restingAt = floe.at;
  floe.level = water->level;
  floe.bed = water->level - water->depth;
  floe.top = restingTop(floe);
  findWalls(floe, 0);
  widest_ = std::max(widest_, floe.radius);
  wake();
  ++revision_;
  return &*floes_.insert(std::ranges::upper_bound(floes_, floe.at.x, {}, [](const Floe& other) { return other.at.x; }),
                         floe);
}

void Floes::remove(const Floe& floe) {
  floes_.erase(floes_.begin() + (&floe - floes_.data()));
  ++revision_;
}

void Floes::clear() {
  floes_.clear();
  widest_ = 0;
  ++revision_;
}

void Floes::load(const Floe& floe, vec2 point, float mass) {
  edit(floe).load += mass;
  edit(floe).loadMoment += (point - floe.at) * mass;
  wake();
}

void Floes::strike(const Floe& floe, vec2 point, float impulse) {
  constexpr float kFastestDuck = 0.7F;
  jolt(floe, point, std::min(impulse / (kKilogramsOfWater * heavingDepth(floe) * floe.area), kFastestDuck));
}

void Floes::jolt(const Floe& floe, vec2 point, float speed) {
  constexpr float kFastestTipping = 3;
  edit(floe).rise -= speed;
  edit(floe).tipping -=
      glm::clamp((point - floe.at) * speed * floe.area / areaMoment(floe), -kFastestTipping, kFastestTipping);
  wake();
}

std::span<const Floe> Floes::around(vec2 point, float reach) const {
  const auto x = [](const Floe& floe) { return floe.at.x; };
  return {std::ranges::lower_bound(floes_, point.x - reach - widest_, {}, x),
          std::ranges::upper_bound(floes_, point.x + reach + widest_, {}, x)};
}

const Floe* Floes::at(vec2 point, float margin) const {
  const Floe* nearest = nullptr;
  for (const Floe& floe : around(point, margin)) {
    const vec2 offset = point - floe.at;
    const float reach = floe.radius + std::max(margin, 0.0F);
    if (glm::dot(offset, offset) > reach * reach) continue;
    const float distance = distanceTo(floe.outline(), turnedBy(offset, unitAt(-floe.angle)));
    if (distance > margin) continue;
    margin = distance;
    nearest = &floe;
  }
  return nearest;
}

std::vector<Floe> Floes::weather(const Exposure& exposure) {
  constexpr double kNoticedFrost = 2e-6;
  constexpr double kNoticedMelt = 5e-5;
  constexpr float kEdgeMelt = 3;  // How many times faster than its faces its edges melt.
  if (floes_.empty()) return {};
  owed_ = owed_ + exposure;
  if (owed_.frost < kNoticedFrost && owed_.melt < kNoticedMelt) return {};
  const Exposure due = std::exchange(owed_, {});
  std::vector<Floe> frozenIn;
  for (Floe& floe : floes_) {
    const float before = restingTop(floe);
    const float afloat = std::max(floe.thickness, (floe.level - floe.bed) / kIceDensity);
    floe.thickness = std::min(static_cast<float>(std::sqrt(floe.thickness * floe.thickness + due.frost) - due.melt),
                              std::min(afloat, kThickestIce));
    floe.age += static_cast<float>(due.days);
    floe.top += restingTop(floe) - before;
    const float scale = std::max(1 - kEdgeMelt * static_cast<float>(due.melt) / floe.radius, 0.0F);
    for (vec2& corner : floe.corners) corner *= scale;
    floe.radius *= scale;
    floe.area *= scale * scale;
    if (due.frost == 0 || sound_(floe.at).value_or(Sounding{}).fixedIce < kThinnestIce / 2) continue;
    frozenIn.push_back(floe);
    floe.area = 0;
  }
  std::erase_if(floes_, [](const Floe& floe) { return floe.area < kSmallestFloe || floe.thickness < kThinnestIce; });
  ++revision_;
  return frozenIn;
}

bool Floes::soundUnder(Floe& floe) const {
  constexpr float kHighestDrop = 0.35F;
  const std::optional<Sounding> water = sound_(floe.at);
  if (!water) {
    floe.bed = floe.level;
    return true;
  }
  // One that is driven onto fixed ice as thick as itself is ground to slush.
  if (water->fixedIce > floe.thickness / 2 || water->level < floe.level - kHighestDrop) return false;
  floe.level = water->level;
  floe.bed = water->level - water->depth;
  floe.current = flow_.sampleAt(floe.at).value_or(FlowSample{}).velocity;
  return true;
}

void Floes::findWalls(Floe& floe, float lookAhead) const {
  constexpr float kGap = 0.03F;
  constexpr float kLongestUnsounded = 0.6F;
  constexpr int kBisections = 3;
  constexpr int kBearings = 6;
  constexpr float kBearingReach = 0.2F;
  const auto isFree = [&](vec2 point) {
    const std::optional<Sounding> water = sound_(point);
    // A floe's edge rides a little way up a bank.
    return water && water->depth > floe.thickness / 2 && water->fixedIce < std::max(kThinnestIce, floe.thickness / 8);
  };
  const vec2 turn = unitAt(floe.angle);
  floe.wallCount = 0;
  const auto probe = [&](vec2 local) {
    const vec2 arm = turnedBy(local, turn);
    const vec2 outwards = arm / (glm::length(arm) + 1e-6F);
    vec2 blocked = floe.at + arm + outwards * kGap + floe.velocityAt(floe.at + arm) * lookAhead;
    if (floe.wallCount == Floe::kMostWalls || isFree(blocked)) return;
    vec2 open = floe.at + arm - outwards * std::min(4 * kGap, glm::length(arm));
    for (int i = 0; i < kBisections; ++i) (isFree((open + blocked) / 2.0F) ? open : blocked) = (open + blocked) / 2.0F;
    vec2 normal = -outwards * 0.5F;
    for (int i = 0; i < kBearings; ++i) {
      const vec2 bearing = turnedBy(unitAt(2 * kPi * (static_cast<float>(i) + 0.5F) / kBearings), outwards);
      if (isFree(blocked + bearing * kBearingReach)) normal += bearing;
    }
    floe.walls[floe.wallCount++] = {local, blocked, glm::length(normal) > 0.1F ? glm::normalize(normal) : -outwards};
  };
  for (const vec2 corner : floe.outline()) probe(corner);
  for (std::size_t i = 0; i < floe.cornerCount; ++i) {
    const vec2 next = floe.corners[(i + 1) % floe.cornerCount];
    if (glm::distance(floe.corners[i], next) > kLongestUnsounded) probe((floe.corners[i] + next) / 2.0F);
  }
}

void Floes::checkRest() {
  constexpr float kStill = 0.004F;  // Metres in half a second, and metres a second.
  bool anyMoves = false;
  for (Floe& floe : floes_) {
    anyMoves |= glm::distance(std::exchange(floe.restingAt, floe.at), floe.at) > kStill ||
                std::abs(floe.rise) + glm::length(floe.tipping) * floe.radius > kStill;
  }
  if (anyMoves) wake();
}

void Floes::step(float seconds, vec2 wind, std::span<FloeObstacle> obstacles) {
  if (floes_.empty() || seconds <= 0) return;
  if (std::exchange(wind_, wind) != wind) wake();
  for (const FloeObstacle& obstacle : obstacles) {
    if (glm::length(obstacle.velocity) > 0.02F && at(obstacle.at, obstacle.radius) != nullptr) wake();
  }
  if (stepsAwake_ == 0) return;
  --stepsAwake_;
  ++steps_;
  for (Floe& floe : floes_) {
    if ((floe.id + steps_) % kStepsBetweenSoundings == 0) {
      if (!soundUnder(floe)) floe.thickness = 0;
      findWalls(floe, seconds * kStepsBetweenSoundings);
    }
    drift(floe, wind, seconds);
  }
  std::erase_if(floes_, [](const Floe& floe) { return floe.thickness == 0; });
  collide(seconds, obstacles);
  for (Floe& floe : floes_) {
    floe.velocity = glm::clamp(floe.velocity, -kFastestFloe, kFastestFloe);
    floe.spin = std::clamp(floe.spin, -kFastestFloe, kFastestFloe);
    floe.at += floe.velocity * seconds;
    floe.angle += floe.spin * seconds;
    if (std::abs(floe.angle) > kPi) floe.angle = std::remainder(floe.angle, 2 * kPi);
    bob(floe, seconds);
  }
  // They are nearly in order already, which suits an insertion sort.
  for (std::size_t i = 1; i < floes_.size(); ++i) {
    for (std::size_t k = i; k > 0 && floes_[k].at.x < floes_[k - 1].at.x; --k) std::swap(floes_[k], floes_[k - 1]);
  }
  if (steps_ % (kStepsToSleep / 2) == 0) checkRest();
  ++revision_;
}

}  // namespace thaw::water
