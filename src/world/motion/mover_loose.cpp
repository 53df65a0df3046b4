// The part of Mover that hands a loose object to Bullet, and applies the forces that Bullet knows nothing of.
#include <algorithm>

#include "world/motion/mover.hpp"

namespace thaw::scene {
namespace {

/// Buoyancy and the righting of a floating object are damped springs. These are per unit of mass.
constexpr float kBobStiffness = 45;
constexpr float kBobDamping = 4.5F;
constexpr float kRightingDamping = 10;
/// The coefficients of rolling resistance. A ball stays at rest on a slope that is gentler than these.
constexpr float kRollingInSnow = 0.15F;
constexpr float kRollingOnHardGround = 0.04F;
constexpr float kRollingOnIce = 0.012F;
/// A ball's moment of inertia over its mass and the square of its radius.
constexpr float kBallInertia = 0.4F;
/// A rigid body bounces off a resting thing of this many times its mass as it would off scenery.
constexpr float kImmovableRatio = 20;
/// A floating object is taken to have left the water when it is this far above it.
constexpr float kClearOfWater = 0.15F;

}  // namespace

float Mover::buoyed(float rise, float base, float seconds) const {
  // The step is implicit, so that long ones stay stable.
  return (rise + kBobStiffness * (footing_.height - base) * seconds) /
         (1 + (kBobDamping + kBobStiffness * seconds) * seconds);
}

void Mover::loosen(Scene& scene) {
  if (scene.bodies_->has(id_)) return;
  mode_ = Mode::Loose;
  addBody(scene, {transformPoint(frame_, {0, stance_.size.y / 2, 0}), mat3(frame_) / grown_});
}

void Mover::addBody(Scene& scene, const physics::Motion& motion) {
  const bool isBall = shape_->motion == Shape::Motion::Rolls &&
                      std::max({size_.x, size_.y, size_.z}) < 1.15F * std::min({size_.x, size_.y, size_.z});
  // Bullet meets a level's mesh by itself. The snow on it, and ice, are a part of the floor: a plane through the body's
  // footing.
  const auto floor = [this, terrain = floors(scene)](vec2 point) {
    const float height = terrain.terrain(point).height;
    const bool isPlane =
        footing_.kind == Footing::Kind::Ice || (footing_.kind == Footing::Kind::Level && footing_.snow > 0);
    if (!isPlane) return height;
    return std::max(height, footing_.height + glm::dot(footing_.slope, point - at_));
  };
  bodyGrown_ = grown_;
  scene.bodies_->add(id_, motion, isBall ? std::optional(size_.y / 2) : std::nullopt, floor);
}

void Mover::loosenAhead(Scene& scene, float seconds) const {
  constexpr float kSlowest = 0.1F;
  if (!scene.bodies_->isAwake(id_)) return;
  const vec3 velocity = scene.bodies_->motionOf(id_).velocity;
  if (glm::length(velocity) < kSlowest) return;
  Box reach = scene.solids().find(id_)->bounds();
  reach.add(Box{reach.min + velocity * seconds, reach.max + velocity * seconds});
  for (const physics::Solid* other : scene.solids().within(reach)) {
    if (other->role == physics::Role::Loose && other->mass < kImmovableRatio * mass()) scene.loosen(other->id);
  }
}

void Mover::applyForces(Scene& scene, float seconds) {
  physics::RigidBodies& bodies = *scene.bodies_;
  if (!bodies.has(id_) || !bodies.isAwake(id_)) return;
  const physics::Motion motion = bodies.motionOf(id_);
  const float drag = 1 - std::exp(-seconds / kDriftSeconds);
  const std::optional<WaterColumn> water = scene.waterAt(at_);
  const vec2 current = water ? water->velocity : vec2(0);
  vec3 push(0);
  vec3 twist(0);
  if (floating_) {
    const float rise = buoyed(motion.velocity.y, motion.centre.y - size_.y / 2, seconds);
    push = atHeight((current - xz(motion.velocity)) * drag, rise - motion.velocity.y + kGravity * seconds);
    twist = -motion.spin * (kRightingDamping * seconds);
    const vec3 upright = glm::normalize(atHeight(-footing_.slope, 1));
    if (shape_->motion != Shape::Motion::Rolls)
      twist += glm::cross(motion.orientation[1], upright) * (kBobStiffness * seconds);
  } else if (water && motion.centre.y < water->level && draftShare() >= 1) {
    push = vec3(0, kGravity * seconds / draftShare(), 0) +
           (atHeight(current, 0) - motion.velocity) * (kBobDamping * seconds);
    twist = -motion.spin * (kBobDamping * seconds);
  } else if (const float spin = glm::length(motion.spin); spin > 0 && !airborne_) {
    const float resistance = glm::mix(isOnIce() ? kRollingOnIce : kRollingOnHardGround, kRollingInSnow, footing_.snow);
    const float radius = std::max({size_.x, size_.y, size_.z}) / 2;
    twist = -motion.spin * std::min(resistance * kGravity * seconds / (kBallInertia * radius * spin), 1.0F);
  }
  bodies.accelerate(id_, push, twist);
  applyIceForces(scene, seconds);
}

bool Mover::isTumbled() const {
  constexpr float kUprightCosine = 0.995F;
  if (!isRigid() || shape_->motion == Shape::Motion::Rolls) return false;
  return glm::dot(glm::normalize(vec3(frame_[1])), glm::normalize(atHeight(-footing_.slope, 1))) < kUprightCosine;
}

void Mover::followBody(Scene& scene, Contacts& contacts) {
  physics::RigidBodies& bodies = *scene.bodies_;
  const physics::Motion motion = bodies.motionOf(id_);
  const physics::RigidBodies::Touches touches = bodies.touchesOf(id_);
  const float fall = -std::exchange(rise_, motion.velocity.y);
  frame_ = shift(motion.centre) * mat4(motion.orientation) * shift({0, -size_.y / 2, 0}) * mat4(mat3(grown_));
  velocity_ = xz(motion.velocity);
  // Its underside is found as that of an upright object on its footing's slope.
  const vec3 underside =
      motion.centre - glm::normalize(atHeight(floating_ ? vec2(0) : -footing_.slope, 1)) * (size_.y / 2);
  at_ = xz(underside);
  base_ = underside.y;
  if (shape_->motion != Shape::Motion::Rolls) heading_ = headingOf(xz(motion.orientation[2]));
  footing_ = floors(scene).beneath(atHeight(at_, motion.centre.y));
  if (touches.anything && stickTo(scene, footing_.solid, at_)) return;
  tilt_ = footing_.slope;
  if (touches.floor && !floating_) base_ = footing_.height;

  const bool isWet =
      footing_.kind == Footing::Kind::Water && base_ < footing_.surface + (floating_ ? kClearOfWater : 0);
  const std::optional<WaterColumn> water = draftShare() < 1 ? std::nullopt : scene.waterAt(at_);
  const bool sinks = water && base_ < water->level && footing_.kind != Footing::Kind::Ice;
  if (airborne_ && (isWet || sinks || touches.floor)) land(scene, fall, contacts);
  if (airborne_ && isWet) bodies.accelerate(id_, {0, -rise_ * (1 - kSpeedKeptInSplash), 0}, vec3(0));
  floating_ = isWet;
  airborne_ = !isWet && !sinks && !touches.anything;
  // Waves may come at any time, so a floating body never sleeps.
  if (floating_) bodies.strike(id_, vec3(0), motion.centre);

  constexpr float kGrowthBetweenBodies = 1.01F;
  if (grown_ < bodyGrown_ * kGrowthBetweenBodies) return;
  physics::Solid solid = *scene.solids().find(id_);
  solid.mass = mass();
  scene.solids_->put(std::move(solid));
  addBody(scene, motion);
}

}  // namespace thaw::scene
