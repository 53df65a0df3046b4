// The part of Mover that moves a character, or a thing that a path or the user drives.
#include <algorithm>

#include "world/motion/mover.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

/// The share of the way to its goal that exponential smoothing with time constant `lag` covers in `seconds`.
float approach(float seconds, float lag) { return 1 - std::exp(-seconds / lag); }

/// Notes a plant that something runs into at `velocity`, if that is hard enough to shake it.
void shake(const Scene& scene, const Controller::Bump& bump, vec2 velocity, Contacts& contacts) {
  constexpr float kSoftestShake = 0.7F;  // Metres a second.
  if (bump.solid != nullptr && glm::dot(velocity, -bump.normal) > kSoftestShake &&
      scene.find(bump.solid->id)->shape->grows)
    contacts.shaken.push_back(bump.solid->id);
}

}  // namespace

vec2 Mover::aim(float seconds, float pace) {
  const vec2 wanted = mode_ == Mode::Steered ? goal_ * pace : mode_ == Mode::Dragged ? (goal_ - at_) * 6.0F : vec2(0);
  urge_ += (wanted - urge_) * approach(seconds, mode_ == Mode::Dragged ? 0.04F : floating_ ? kDriftSeconds : 0.12F);
  if (glm::length(wanted) < 0.01F && glm::length(urge_) < 0.02F) urge_ = vec2(0);
  const bool facesItsWay = mode_ == Mode::Steered || gait_ || animator_ || size_.z > 1.3F * size_.x;
  if (facesItsWay && glm::length(urge_) > 0.1F)
    heading_ += std::remainder(headingOf(urge_) - heading_, 2 * kPi) * approach(seconds, gait_ ? 0.09F : 0.25F);
  return at_ + urge_ * seconds;
}

void Mover::drive(Scene& scene, float seconds, Contacts& contacts) {
  if (mode_ == Mode::Held) {
    if (!floating_) return;
    footing_ = floors(scene).terrainOrWater(at_);
    return settle(scene, vec2(0), seconds, contacts);
  }
  const vec2 from = at_;
  const bool onPath = mode_ == Mode::OnPath;
  Figure own = figure();
  // The built-in landscapes stop no path, since scenes were drawn over them when nothing did.
  own.climbsAnyTerrain = onPath && !scene.hasOwnTerrain();
  const Floors under = floors(scene);
  const Controller controller(scene, own, under);
  const auto isClear = [&](vec2 to) { return !controller.slide(from, to, base_, airborne_).wall; };
  const vec2 current = floating_ ? scene.waterAt(at_).value_or(WaterColumn{}).velocity : vec2(0);
  constexpr float kPaceOnPath = 1.2F;  // The metres a second at which it is taken to ram ice.
  const bool isIcedIn =
      seconds > 0 && isIcebound(scene, onPath ? headingVector(heading_) * kPaceOnPath : urge_ + current, contacts);
  const float pace = isIcedIn && onPath ? 0 : paceInSnow(scene);
  const vec2 urgeBefore = urge_;
  const float headingBefore = heading_;
  vec2 goal = onPath ? path_->aim(from, seconds * pace, isClear) : aim(seconds, pace) + current * seconds;
  skidded_ = onPath ? vec2(0) : skid(scene, urgeBefore, seconds);
  goal = isIcedIn && !onPath ? from : goal + skidded_;
  if (isIcedIn && scene.waters().ice().fixedAt(at_)) heading_ = headingBefore;
  Controller::Slide slide{goal, base_};
  if (seconds > 0 && (goal != from || airborne_) && !ghost_ && !own.isScenery()) {
    slide = controller.slide(from, goal, base_, airborne_);
    const auto sticks = [&](const Controller::Bump& bump) { return stickTo(scene, bump.solid, goal_); };
    if (mode_ == Mode::Dragged && ((slide.wall && sticks(*slide.wall)) || std::ranges::any_of(slide.loose, sticks)))
      return;
    if (slide.wall) shake(scene, *slide.wall, (goal - from) / seconds, contacts);
    for (const Controller::Bump& bump : slide.loose) push(scene, bump, (goal - from) / seconds, seconds);
  }
  at_ = slide.at;
  velocity_ = seconds > 0 ? (at_ - from) / seconds : vec2(0);
  if (!onPath && !slide.wall && !isIcedIn) velocity_ = urge_;
  if (slide.wall) slip_ = skidded_ = vec2(0);
  if (gait_) gait_->slide(skidded_);
  if (onPath) {
    if (seconds > 0) path_->note(from, slide, own, seconds);
    heading_ = path_->heading(std::max(size_.z, 0.6F));
  }
  const bool wasOnObject = footing_.isObject();
  const float expected = base_ + glm::dot(footing_.slope, at_ - from);
  const bool wasAirborne = airborne_;
  footing_ = under.across(at_, slide.base);
  settle(scene, at_ - from, seconds, contacts);

  // The feet take a step at once, and the body follows smoothly.
  constexpr float kStepSeconds = 0.08F;
  const bool isUneven = wasOnObject || footing_.isObject() || scene.snowpack().pack().liftAt(at_) != 0;
  constexpr float kClimbSeconds = 0.3F;  // Out of the water, onto ice.
  if (isUneven && !wasAirborne && !airborne_ && !floating_ && !ghost_)
    lag_ = std::clamp(lag_ + expected - base_, -own.step, own.step);
  lag_ = std::abs(lag_) < 1e-4F ? 0 : lag_ * (1 - approach(seconds, crawling_ > 0 ? kClimbSeconds : kStepSeconds));
}

void Mover::push(Scene& scene, const Controller::Bump& bump, vec2 velocity, float seconds) const {
  const physics::Solid& solid = *bump.solid;
  const float heaviest = figure().heaviestPush;
  const float speed = glm::dot(velocity, -bump.normal);
  if (speed <= 0 || (solid.mass >= heaviest && !scene.bodies_->has(solid.id))) return;
  const bool isBall = scene.loosen(solid.id).shape_->motion == Shape::Motion::Rolls;
  const physics::Motion motion = scene.bodies_->motionOf(solid.id);
  const float yielding = glm::dot(xz(motion.velocity), -bump.normal);
  // At a standstill the push just overcomes the friction of the heaviest load. Like a muscle's, it weakens with speed,
  // so a load of half that mass is the most that goes at the pusher's own pace. A ball is kicked ahead.
  constexpr float kKick = 1.5F;
  const float force = physics::kFriction * heaviest * kGravity * (1 - yielding / (2 * speed));
  const float keepsPace = solid.mass * (speed * (isBall ? kKick : 1) - yielding);
  const float impulse = std::min(force * seconds, keepsPace);
  // The push is level with the centre of mass, so it turns a crate without tipping it.
  if (impulse > 0)
    scene.bodies_->strike(solid.id, atHeight(-bump.normal * impulse, 0), atHeight(xz(bump.point), motion.centre.y));
}

void Mover::settle(const Scene& scene, vec2 moved, float seconds, Contacts& contacts) {
  const bool onWater = footing_.kind == Footing::Kind::Water;
  const float surface = onWater ? footing_.surface : footing_.height;
  // It falls if its footing drops away by more than a step down and a slope would account for.
  constexpr float kLeastDrop = 0.15F;
  const float stepDown = footing_.isSteep() || onWater ? kLeastDrop : std::max(figure().step, kLeastDrop);
  if (base_ > surface + stepDown + glm::length(moved) && !ghost_) airborne_ = true;
  if (airborne_) {
    const float climb = (rise_ - kGravity * seconds / 2) * seconds;
    if (gait_) gait_->carry(std::max(climb, surface - base_));
    base_ += climb;
    rise_ -= kGravity * seconds;
    floating_ = false;
    if (base_ > surface) return;
    land(scene, -rise_, contacts);
    airborne_ = false;
    rise_ *= onWater ? kSpeedKeptInSplash : 0;
  }
  floating_ = onWater;
  rise_ = onWater ? buoyed(rise_, base_, seconds) : 0;
  base_ = onWater ? base_ + rise_ * seconds : footing_.height;
  const vec2 slope = footing_.isObject() && footing_.isSteep() ? vec2(0) : footing_.slope;
  if (!gait_ && !rooted_ && !figure().isScenery())
    tilt_ += (slope - tilt_) * approach(seconds, onWater ? 0.15F : 0.05F);
}

void Mover::poseUpright(vec2 moved) {
  mat4 pose = turn(heading_, {0, 1, 0});
  if (shape_->motion == Shape::Motion::Rolls) {
    const vec3 axle(0, size_.y / 2, 0);
    const float distance = glm::length(moved);
    if (distance > 1e-6F && !floating_) roll_ = mat3(turn(distance / axle.y, {moved.y, 0, -moved.x})) * roll_;
    const bool keepsHeading = mode_ == Mode::Held || mode_ == Mode::Loose;
    pose = shift(axle) * mat4(roll_) * shift(-axle) * (keepsHeading ? pose : mat4(1)) * mat4(mat3(grown_));
  }
  frame_ = shift(atHeight(at_, base_ + lag_)) * (gait_ ? pose : lean(tilt_) * pose);
}

}  // namespace thaw::scene
