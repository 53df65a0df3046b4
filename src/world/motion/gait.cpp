#include "world/motion/gait.hpp"

#include <algorithm>

#include "world/props/rig.hpp"

namespace thaw::scene {
namespace {

// Lengths and speeds are at scale 1.
constexpr float kHalfTrack = 0.13F;
constexpr float kToeOut = 0.11F;
constexpr float kStanceTravel = 0.7F;  ///< The most that the body moves over a planted foot in a steady stride.
constexpr float kReach = 0.45F;        ///< A foot further than this from home cannot wait for its turn.
constexpr float kTeleport = 3;
constexpr float kStill = 0.02F;
/// The range of cadence, in steps a second, that a chosen step length may lead to.
constexpr float kSlowestCadence = 0.7F;
constexpr float kFastestCadence = 7;

float turnBetween(float from, float to) { return std::remainder(to - from, 2 * kPi); }

}  // namespace

struct Gait::Pace {
  Pace(float bodySpeed, float stepLength)
      : speed(bodySpeed),
        cadence(stepLength > 0 && speed > kStill
                    ? std::clamp(speed / stepLength, kSlowestCadence, kFastestCadence)
                    : std::max(speed / std::clamp(0.55F * std::pow(speed / 1.4F, 0.58F), 0.01F, 1.4F), 2.2F)),
        length(speed / cadence),
        stance(std::min(1.16F, kStanceTravel / std::max(length, 0.01F))),
        running(glm::smoothstep(2.0F, 2.8F, speed)) {}

  float speed;
  float cadence;  ///< Steps a second.
  float length;   ///< Of a step.
  float stance;   ///< How many of a stride's two steps a foot spends on the floor.
  float running;
};

void Gait::step(float seconds, const Body& body, const Floor& floor, std::vector<Footfall>& footfalls) {
  const bool jumped = body.scale != body_.scale || glm::distance(body.at, body_.at) > kTeleport * body.scale;
  body_ = body;
  if (!placed_ || jumped) stand(floor);

  const vec2 velocity = body.velocity / body.scale;
  const Pace pace(glm::length(velocity), body.stepLength);
  const float ease = std::min(seconds * 9, 1.0F);
  easedVelocity_ += (velocity - easedVelocity_) * ease;
  laggedVelocity_ += (easedVelocity_ - laggedVelocity_) * ease;
  running_ += (pace.running - running_) * ease;
  flutter_ = std::fmod(flutter_ + seconds * (5 + 3 * std::min(pace.speed, 6.0F)), 2 * kPi);

  const float steps = seconds * pace.cadence;
  sinceLift_ += steps;
  bool stretched = false;
  // The foot that lifts next has been in the air for longer, so it is the first to land.
  for (const int side : {next_, 1 - next_}) {
    Foot& foot = footOn(side);
    if (foot.planted) {
      roll(foot, steps);
      stretched |= glm::distance(xz(foot.sole.at), home(side)) > kReach * body.scale ||
                   std::abs(turnBetween(foot.heading, homeHeading(side))) > 1.4F;
    } else {
      fly(side, steps, pace, floor, footfalls);
    }
  }

  const Foot& next = footOn(next_);
  if (!next.planted) return;
  if (pace.speed < kStill && atHome(0) && atHome(1)) {
    rest(seconds, floor);
  } else if (stretched || (sinceLift_ >= 1 && next.stood >= 0.7F * pace.stance)) {
    // Carrying the remainder over keeps the stride's length from depending on the time step.
    sinceLift_ = sinceLift_ >= 1 && sinceLift_ < 1 + steps ? sinceLift_ - 1 : 0;
    lift(pace, footfalls);
  }
}

void Gait::carry(float metres) {
  for (Foot& foot : feet_) {
    foot.sole.at.y += metres;
    foot.goal.at.y += metres;
  }
}

void Gait::slide(vec2 by) {
  for (Foot& foot : feet_) {
    foot.sole.at += atHeight(by, 0);
    foot.goal.at += atHeight(by, 0);
  }
}

void Gait::stand(const Floor& floor) {
  placed_ = true;
  for (int side = 0; side < 2; ++side)
    footOn(side) = {.sole = groundAt(home(side), floor), .heading = homeHeading(side)};
}

/// Follows a floor that is raised or lowered under a standing figure.
void Gait::rest(float seconds, const Floor& floor) {
  sinceGroundCheck_ += seconds;
  if (sinceGroundCheck_ < 0.1F) return;
  sinceGroundCheck_ = 0;
  for (Foot& foot : feet_) {
    if (foot.planted) foot.sole.at.y = floor(xz(foot.sole.at));
  }
}

void Gait::roll(Foot& foot, float steps) const {
  foot.stood += steps;
  if (foot.pitch > 0) {
    foot.pitch = std::max(foot.pitch - 1.5F * steps, 0.0F);
    return;
  }
  const float behind = glm::dot(body_.at - xz(foot.sole.at), headingVector(foot.heading)) / body_.scale;
  foot.pitch = std::max(-0.8F * glm::smoothstep(0.04F, 0.42F, behind), foot.pitch - 4 * steps);
}

void Gait::lift(const Pace& pace, std::vector<Footfall>& footfalls) {
  Foot& foot = footOn(next_);
  footfalls.push_back({Footfall::Kind::Toe, foot.sole.at, foot.heading, pace.running});
  foot.planted = false;
  foot.swing = 0;
  foot.pitchAtLift = foot.pitch;
  foot.goal = foot.sole;
  next_ = 1 - next_;
}

void Gait::fly(int side, float steps, const Pace& pace, const Floor& floor, std::vector<Footfall>& footfalls) {
  Foot& foot = footOn(side);
  const float stepsInAir = 2 - pace.stance;
  const float before = foot.swing;
  const float unclamped = before + steps / stepsInAir;
  const float swing = foot.swing = std::min(unclamped, 1.0F);

  // A swinging foot aims for where the body will be a little before the middle of the coming stance.
  const float stepsAhead =
      std::max(1 - unclamped, -0.2F) * stepsInAir + glm::mix(0.46F, 0.36F, pace.running) * pace.stance;
  const vec2 target = home(side) + body_.velocity * (stepsAhead / pace.cadence);
  if (glm::distance(target, xz(foot.goal.at)) > 0.1F * body_.scale) foot.goal = groundAt(target, floor);
  const vec3 landing = atHeight(target, foot.goal.at.y + glm::dot(foot.goal.slope, target - xz(foot.goal.at)));

  // The foot closes a share of the remaining distance, rather than following a fixed curve, so its target can move.
  const auto left = [&](float t) {
    return 1 - glm::mix(glm::smoothstep(0.0F, 1.0F, t), t, 0.1F + 0.45F * pace.running);
  };
  const float closed = 1 - left(swing) / std::max(left(before), 1e-6F);
  foot.sole.at = glm::mix(foot.sole.at, landing, closed);
  foot.sole.slope = glm::mix(foot.sole.slope, foot.goal.slope, closed);
  foot.heading += turnBetween(foot.heading, homeHeading(side)) * closed;

  const float vigour = std::min(glm::length(easedVelocity_) / 1.4F, 1.0F);
  const float arc = std::sin(kPi * std::pow(swing, 0.8F));
  foot.clearance = std::max(arc, 0.0F) * (0.05F + 0.05F * vigour + 0.12F * running_);
  foot.pitch = glm::mix(foot.pitchAtLift, 0.32F * vigour * (1 - running_), glm::smoothstep(0.15F, 0.9F, swing)) -
               0.6F * running_ * arc * (1 - swing);
  if (swing < 1) return;

  foot.planted = true;
  foot.stood = 0;
  foot.clearance = 0;
  foot.sole.at = atHeight(target, floor(target));
  foot.heading = turnBetween(0, foot.heading);
  footfalls.push_back(
      {side == 0 ? Footfall::Kind::Left : Footfall::Kind::Right, foot.sole.at, foot.heading, pace.running});
}

Gait::Ground Gait::groundAt(vec2 at, const Floor& floor) const {
  const float span = 0.1F * body_.scale;
  const float height = floor(at);
  const vec2 slope = (vec2{floor(at + vec2(span, 0)), floor(at + vec2(0, span))} - height) / span;
  // Anything steeper is the edge of a deck, not a hillside.
  return {atHeight(at, height), glm::length(slope) < 1.2F ? slope : vec2(0)};
}

vec2 Gait::home(int side) const {
  const vec2 ahead = headingVector(body_.heading);
  return body_.at + (vec2(ahead.y, -ahead.x) * kHalfTrack * rig::signOf(side) + ahead * 0.04F) * body_.scale;
}

float Gait::homeHeading(int side) const { return body_.heading + kToeOut * rig::signOf(side); }

bool Gait::atHome(int side) const {
  const Foot& foot = footOn(side);
  return !foot.planted || (glm::distance(xz(foot.sole.at), home(side)) < 0.06F * body_.scale &&
                           std::abs(turnBetween(foot.heading, homeHeading(side))) < 0.35F);
}

}  // namespace thaw::scene
