// The part of Mover that stands and slides on ice, goes through it, and is held by it.
#include <algorithm>

#include "world/motion/mover.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

/// A swimmer that crawls onto the ice spreads its weight, so that it presses with this share at first.
constexpr float kCrawlingShare = 0.4F;
constexpr float kCrawlSeconds = 4;
/// Something whose underside is this far below the surface is in the water, and under any ice that forms.
constexpr float kSubmerged = 0.03F;

}  // namespace

bool Mover::isVessel() const { return shape_->name == "boat" || shape_->name == "buoy"; }

bool Mover::climbsOntoIce() const { return kind_ == physics::Role::Driven || (mode_ == Mode::OnPath && !isVessel()); }

bool Mover::isSubmerged(const Scene& scene) const {
  if (scene.waters().empty()) return false;
  const std::optional<WaterColumn> water = scene.waterAt(at_);
  return water && base_ < water->level - kSubmerged;
}

bool Mover::isOnBareIce(const Scene& scene) const {
  constexpr float kGrippingSnow = 0.01F;
  return isOnIce() && footing_.snow * scene.snowDepth() < kGrippingSnow;
}

float Mover::weightOnIce() const { return mass() * glm::mix(1.0F, kCrawlingShare, crawling_); }

bool Mover::leaveWaterForIce(Scene& scene) {
  const bool isFree = kind_ == physics::Role::Loose || kind_ == physics::Role::Driven;
  if (!isFree || isVessel() || airborne_ || (started_ && !floating_) || !scene.waters().ice().floorAt(at_, mass()))
    return false;
  scene.bodies_->forget(id_);
  if (mode_ == Mode::Loose) mode_ = Mode::Held;
  placed_ = false;
  rise_ = 0;
  return true;
}

bool Mover::isIcebound(Scene& scene, vec2 velocity, Contacts& contacts) const {
  /// The shares of its weight with which it bears on the ice ahead: for each metre a second, and as it is driven on.
  constexpr float kRamming = 0.8F;
  constexpr float kDriving = 0.6F;
  constexpr float kFastestRam = 4;
  Ice& ice = scene.waters().ice();
  if (!inWater_ || ghost_ || ice.empty() || base_ + size_.y < scene.waterAt(at_).value_or(WaterColumn{}).level)
    return false;
  const float speed = glm::length(velocity);
  const Figure own = figure();
  std::vector<vec2> probes{at_};
  for (const float angle : {0.0F, 0.9F, -0.9F}) {
    if (speed < 1e-3F) break;
    const vec2 way = water::turnedBy(velocity / speed, water::unitAt(angle));
    const float along = glm::dot(way, own.reach) / std::max(glm::length(own.reach), 1e-6F);
    probes.push_back(at_ + own.reach * std::clamp(2 * along, -1.0F, 1.0F) + way * own.radius);
  }
  for (const vec2 probe : probes) {
    const std::optional<water::IceSample> ahead = ice.fixedAt(probe);
    if (!ahead || ahead->thickness < water::kThinnestIce) continue;
    if (climbsOntoIce() && ice.bears(probe, kCrawlingShare * mass())) continue;
    const float share = speed < 1e-3F ? 0 : kRamming * std::min(speed, kFastestRam) + (isRigid() ? 0 : kDriving);
    return !ice.bear({probe, std::min(own.radius, 0.5F), mass() * share}, contacts);
  }
  return false;
}

vec2 Mover::skid(const Scene& scene, vec2 urgeBefore, float seconds) {
  constexpr float kSlippingShare = 0.8F;  // Of a change of pace.
  constexpr float kSecondsToGripIce = 0.7F;
  constexpr float kSecondsToGrip = 0.08F;
  constexpr float kSlowestSlip = 0.02F;
  const bool slips = mode_ == Mode::Steered && isOnBareIce(scene);
  if (slips) slip_ -= (urge_ - urgeBefore) * kSlippingShare;
  slip_ *= std::exp(-seconds / (slips ? kSecondsToGripIce : kSecondsToGrip));
  if (glm::length(slip_) < kSlowestSlip && glm::distance(urge_, urgeBefore) < 1e-3F) slip_ = vec2(0);
  return (slip_ + driftOfIce(scene).value_or(vec2(0))) * seconds;
}

std::optional<vec2> Mover::driftOfIce(const Scene& scene) const {
  const auto ice = isOnIce() ? scene.waters().ice().floorAt(at_, weightOnIce()) : std::nullopt;
  return ice && ice->floe != nullptr ? std::optional(ice->floe->velocityAt(at_)) : std::nullopt;
}

void Mover::applyIceForces(Scene& scene, float seconds) {
  constexpr float kFrictionOnIce = 0.04F;
  constexpr float kFrictionOnFloe = 0.15F;  // It is wet and rough, and nothing would stay on it with less.
  physics::RigidBodies& bodies = *scene.bodies_;
  const physics::Motion motion = bodies.motionOf(id_);
  if (icebound_) return bodies.accelerate(id_, atHeight(-xz(motion.velocity), 0), -motion.spin);
  // Bullet's floor stands still, so a floe's friction is applied here.
  const std::optional<vec2> drift = driftOfIce(scene);
  const bool isSlick = footing_.kind == Footing::Kind::Ice && (airborne_ || isOnBareIce(scene));
  bodies.setFloorGrip(id_, drift ? 0 : isSlick ? kFrictionOnIce / physics::kFriction : 1);
  if (!drift) return;
  const vec2 slip = xz(motion.velocity) - *drift;
  const float share = std::min(kFrictionOnFloe * kGravity * seconds / (glm::length(slip) + 1e-6F), 1.0F);
  bodies.accelerate(id_, atHeight(-slip * share, 0), vec3(0, -motion.spin.y * seconds, 0));
}

void Mover::meetIce(Scene& scene, vec2 moved, float seconds, Contacts& contacts) {
  if (seconds <= 0 || ghost_ || stuckOn_ || !figure().standsOnIce) return;
  crawling_ = std::max(crawling_ - seconds / kCrawlSeconds, 0.0F);
  inWater_ = floating_ || (footing_.kind != Footing::Kind::Ice && !footing_.isObject() && isSubmerged(scene));
  icebound_ = false;
  if (inWater_) return swimAmongIce(scene, moved, seconds, contacts);
  if (footing_.kind != Footing::Kind::Ice || (airborne_ && mode_ == Mode::Held)) return;
  pressOnIce(scene, seconds, contacts);
  if (isOnBareIce(scene) && !driftOfIce(scene))
    scratchIce(scene, kind_ == physics::Role::Driven ? slip_ * seconds : moved, seconds);
}

void Mover::swimAmongIce(Scene& scene, vec2 moved, float seconds, Contacts& contacts) {
  Ice& ice = scene.waters().ice();
  if (ice.empty()) return;
  if (climbsOntoIce() && mode_ != Mode::Held && ice.bears(at_, kCrawlingShare * mass())) {
    crawling_ = 1;
    inWater_ = floating_ = false;
    footing_ = floors(scene).terrainOrWater(at_);
    lag_ += std::exchange(base_, footing_.height) - footing_.height;
    if (gait_) gait_.emplace();
    return;
  }
  if (base_ + size_.y < scene.waterAt(at_).value_or(WaterColumn{}).level) return;
  const vec2 half = kind_ == physics::Role::Driven ? vec2(figure().radius) : xz(size_) / 2.0F;
  water::FloeObstacle hull = water::hullOfOval(at_, half, heading_);
  hull.id = id_;
  hull.mass = isRigid() ? mass() : 0;
  hull.velocity = isRigid() ? velocity_ : moved / seconds;
  if (scene.bodies_->has(id_)) {
    scene.bodies_->accelerate(id_, atHeight(ice.shoveOn(id_), 0), vec3(0));
    icebound_ = isIcebound(scene, velocity_ + scene.waterAt(at_).value_or(WaterColumn{}).velocity, contacts);
  }
  ice.addObstacle(hull);
}

void Mover::pressOnIce(Scene& scene, float seconds, Contacts& contacts) {
  constexpr float kSoftestBlow = 0.3F;  // Metres a second.
  constexpr float kBlowOfLegs = 0.08F;  // The share of a landing that legs do not take up.
  constexpr float kSpeedKeptInBreak = 0.7F;
  constexpr float kNoticedMove = 0.005F;
  const bool isBody = scene.bodies_->has(id_);
  // A blow is judged just before it lands, so that what breaks through does not bounce first.
  if (airborne_ && base_ + 1.5F * rise_ * seconds > footing_.height + kNoticedMove) return;
  const float blow =
      airborne_ ? std::max(-rise_ - kSoftestBlow, 0.0F) * (kind_ == physics::Role::Driven ? kBlowOfLegs : 1) : 0;
  const float radius = kind_ == physics::Role::Driven           ? 2 * figure().radius
                       : shape_->motion == Shape::Motion::Rolls ? size_.x / 2
                                                                : glm::length(xz(size_)) / 2;
  const bool broke = scene.waters().ice().bear({at_, radius, weightOnIce(), mass() * blow}, contacts);
  if (broke && isBody) scene.bodies_->accelerate(id_, {0, -rise_ * (1 - kSpeedKeptInBreak), 0}, vec3(0));

  // What is at rest has to follow ice that has broken, melted, risen or begun to drift.
  const Footing now = floors(scene).terrainOrWater(at_);
  if (now.kind == Footing::Kind::Ice && std::abs(now.height - footing_.height) < kNoticedMove && !driftOfIce(scene))
    return;
  footing_ = now;
  pressed_ = false;
  if (mode_ == Mode::Held) mode_ = Mode::Loose;
  if (isBody) scene.bodies_->strike(id_, vec3(0), atHeight(at_, base_));
}

void Mover::scratchIce(Scene& scene, vec2 slid, float seconds) const {
  constexpr float kSlowestScratch = 0.25F;
  if (glm::length(slid) < kSlowestScratch * seconds || shape_->motion == Shape::Motion::Rolls) return;
  const float halfTrack = kind_ == physics::Role::Driven ? 0.06F * size_.y : 0.4F * size_.x;
  const float strength = std::clamp(0.2F * std::cbrt(mass()), 0.3F, 1.0F);
  for (const float side : {-halfTrack, halfTrack}) {
    const vec2 to = at_ + water::turnedBy({side, 0.3F * side}, water::unitAt(-heading_));
    scene.waters().ice().scratch(to - slid, to, strength);
  }
}

}  // namespace thaw::scene
