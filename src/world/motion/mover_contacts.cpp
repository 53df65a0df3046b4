// The part of Mover that says what an object touches.
#include <algorithm>

#include "base/noise.hpp"
#include "world/motion/mover.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace wading {

#include "common/wading_constants.glsl"

}  // namespace wading

void Mover::land(const Scene& scene, float speed, Contacts& contacts) const {
  constexpr float kSoftestSpray = 1.5F;  // Metres a second.
  const float radius = std::max(size_.x, size_.z) / 2;
  const std::optional<WaterColumn> water = scene.waterAt(at_);
  if (water && !footing_.isObject() && footing_.kind != Footing::Kind::Ice &&
      base_ < water->level + std::max(wave_.height, 0.0F)) {
    if (speed > 0)
      scene.splash({at_, radius, std::min(wading::kSplashPerSpeed * speed, wading::kStrongestFall)}, contacts);
  } else if (speed > kSoftestSpray && footing_.snow > 0) {
    contacts.bursts.push_back({Burst::Kind::Spray,
                               atHeight(at_, footing_.height),
                               {0, std::min(0.4F * speed, 3.0F), 0},
                               radius,
                               static_cast<int>(std::min(12 * speed, 90.0F))});
  }
}

Footing Mover::foothold(const Scene& scene, vec2 point) const {
  const Footing found = floors(scene).under(point, base_);
  // A foot that comes down over an edge or a gap stays level with the body.
  const float lowest = base_ - figure().step - glm::length(footing_.slope) * glm::distance(point, at_);
  return (footing_.isObject() || isOnIce()) && found.height < lowest ? Footing{Footing::Kind::Deck, base_} : found;
}

void Mover::walk(const Scene& scene, Object& object, float seconds, Contacts& contacts) {
  const Footprints& prints = scene.footprints_;
  const bool hanging = airborne_;
  const auto floor = [&](vec2 point) { return hanging ? base_ : foothold(scene, point).height; };
  std::vector<Footfall> footfalls;
  gait_->step(seconds, {at_, heading_, velocity_, stance_.scale, prints.interval}, floor, footfalls);
  object.posed = false;

  for (const Footfall& foot : footfalls) {
    const Footing footing = foothold(scene, xz(foot.at));
    if (hanging || footing.kind == Footing::Kind::Deck || kind_ != physics::Role::Driven) continue;
    // A foot's sole and toe prints share one jitter, which comes from where it stands.
    Random random(static_cast<std::uint32_t>(std::lround(foot.at.x * 20) * 4099 + std::lround(foot.at.z * 20)));
    const float angle = glm::degrees(foot.heading) + random.around(prints.turnDegrees);
    const bool toe = foot.kind == Footfall::Kind::Toe;
    const float weight = (toe ? 1.15F + 0.4F * foot.running : 1 - 0.2F * foot.running) + random.around(0.06F);
    const char* brush = toe ? "toe" : foot.kind == Footfall::Kind::Left ? "boot-left" : "boot-right";
    const Stamp print{xz(foot.at), brush, prints.radius * stance_.scale, std::min(prints.strength * weight, 1.0F),
                      angle};
    if (!toe && !footing.isObject() && footing.kind != Footing::Kind::Ice) drip(scene, print, contacts);
    if (footing.snow <= 0) continue;
    contacts.stamps.push_back(print);
    if (toe) {
      const vec3 kick = atHeight(velocity_ * 0.55F, 0.9F + foot.running);
      contacts.bursts.push_back({Burst::Kind::Spray, atHeight(xz(foot.at), footing.surface), kick,
                                 0.07F * stance_.scale, static_cast<int>(footing.snow * (7 + 16 * foot.running))});
    }
  }
  if (scene.waters().empty() || hanging) return;
  const auto [left, right] = gait_->feet();
  wade(scene, {left, right}, contacts);
}

void Mover::animate(const Scene& scene, Object& object, float seconds, float distance, Contacts& contacts) {
  animator_->step(seconds, distance / stance_.scale);
  std::vector<vec3> feet = animator_->feet();
  for (vec3& foot : feet) foot = transformPoint(object.transform, foot);
  plantFeet(scene, feet, seconds);
  std::vector<mat4> joints = animator_->joints();
  animator_->raiseFeet(joints, lifts_);
  if (joints != object.joints) {
    object.joints = std::move(joints);
    ++object.poseCount;
    pressed_ = false;
  }
  planted_.resize(feet.size());
  for (std::size_t i = 0; i < feet.size(); ++i) {
    const Footing footing = foothold(scene, xz(feet[i]));
    const bool planted = feet[i].y - footing.height < (planted_[i] ? 0.035F : 0.015F) * size_.y;
    if (planted && !planted_[i] && !footing.isObject() && footing.kind != Footing::Kind::Ice)
      drip(scene, {.at = xz(feet[i]), .radius = 0.07F * size_.y, .angle = glm::degrees(heading_)}, contacts);
    planted_[i] = planted;
  }
  wade(scene, feet, contacts);
}

void Mover::plantFeet(const Scene& scene, const std::vector<vec3>& feet, float seconds) {
  constexpr float kLiftSeconds = 0.04F;
  constexpr float kToeOfHeight = 0.06F;  // How far the toes reach ahead of the middle of a sole.
  constexpr float kMostLiftOfHeight = 0.15F;
  const float share = seconds > 0 ? 1 - std::exp(-seconds / kLiftSeconds) : 1;
  lifts_.resize(feet.size());
  for (std::size_t i = 0; i < feet.size(); ++i) {
    // The clip walks on the plane that the body leans to. The terrain is close enough to that, but stairs are not.
    Footing footing = foothold(scene, xz(feet[i]));
    const Footing atToe = foothold(scene, xz(feet[i]) + headingVector(heading_) * (kToeOfHeight * size_.y));
    if (atToe.isObject() && atToe.height > footing.height + kToeOfHeight * size_.y) footing = atToe;
    const bool isUneven = (footing.isObject() || footing_.isObject()) && !airborne_ && !floating_;
    const float gap = footing.height - (base_ + lag_ + glm::dot(tilt_, xz(feet[i]) - at_));
    const float most = kMostLiftOfHeight * size_.y;
    const float wanted = isUneven ? std::clamp(gap, -most, most) / stance_.scale : 0;
    const bool isThere = std::abs(wanted - lifts_[i]) * stance_.scale < 1e-4F;
    if (!isThere) lifts_[i] = glm::mix(lifts_[i], wanted, share);
  }
}

void Mover::drip(const Scene& scene, Stamp print, Contacts& contacts) {
  constexpr int kStepsToDry = 14;
  if (scene.waterAt(print.at)) {
    wetSteps_ = kStepsToDry;
  } else if (wetSteps_ > 0) {
    print.strength = static_cast<float>(wetSteps_--) / kStepsToDry;
    contacts.wetPrints.push_back(std::move(print));
  }
}

void Mover::pose(Object& object) const {
  if (!gait_) return;
  object.joints = gait_->joints(object.transform);
  ++object.poseCount;
}

void Mover::press(const Scene& scene, std::size_t index, vec2 moved, Contacts& contacts) {
  if (std::exchange(pressed_, true) || footing_.snow <= 0) return;
  const Object& object = scene.objects_[index];
  const bool isTumbling = isTumbled();
  const float above = (isTumbling ? object.bounds().min.y : base_) - footing_.height;
  float height = std::max(scene.snowDepth() * shape_->press, 0.01F);
  if (above >= height) return;
  // Only a planted foot prints. A clip lifts feet less than deep snow would need, and they would plough a trench.
  if (!feet_.empty()) height = std::min(height, 0.016F * std::max(size_.y, size_.z));
  // An object's underside is drawn again for each new stance, so a growing ball's size is rounded to a few steps.
  mat4 stance = mat4(mat3(std::round(grown_ * 25) / 25)) * stance_.fromMesh;
  stance[3].y += above;
  if (isTumbling) {
    constexpr float kStepsOfTumble = 64;
    mat4 tumble =
        glm::inverse(shift(atHeight(at_, footing_.height)) * lean(tilt_) * turn(heading_, {0, 1, 0})) * frame_;
    for (int column = 0; column < 4; ++column) tumble[column] = rounded(tumble[column], kStepsOfTumble);
    stance = tumble * stance_.fromMesh;
  }
  // Feet stay behind as the body moves on, so they are not swept.
  contacts.presses.push_back({index, stance, at_, heading_, feet_.empty() ? moved : vec2(0), shape_->press, height,
                              animator_ ? animator_->moment() : vec2(0)});
  if (animator_) contacts.presses.back().joints = animator_->withOnlyFeetDown(animator_->joints());
  if (feet_.empty() && glm::length(velocity_) > 2.5F) {
    const vec2 bow = at_ + headingVector(heading_) * size_.z * 0.4F;
    contacts.bursts.push_back(
        {Burst::Kind::Spray, atHeight(bow, base_ + height), atHeight(velocity_ * 0.6F, 1.4F), size_.x / 2, 2});
  }
}

float Mover::velocityHead(vec2 current) const {
  return glm::dot(velocity_ - current, velocity_ - current) / (2 * kGravity);
}

void Mover::wade(const Scene& scene, const std::vector<vec3>& feet, Contacts& contacts) {
  constexpr float kSplashPerMetre = 2;  // The strength of a foot's splash, for each metre of velocity head.
  const float radius = std::clamp(0.065F * size_.y, 0.04F, 0.5F);
  for (std::size_t i = 0; i < feet.size() && feet_.size() == feet.size() && !isOnIce(); ++i) {
    const std::optional<WaterColumn> water = scene.waterAt(xz(feet[i]));
    if (!water || base_ + size_.y < water->level) continue;
    const float under = water->level + radius - feet[i].y;
    if (under <= 0) continue;
    const float head = velocityHead(water->velocity);
    const float draft = std::min({under, wading::kLegDraftInRadii * radius, wading::kLegDraft * head});
    contacts.legs.push_back({xz(feet[i]), radius});
    contacts.hulls.push_back({xz(feet_[i]), xz(feet[i]), vec2(radius), 0, draft});
    if (feet_[i].y >= water->level + radius)
      scene.splash({xz(feet[i]), 1.3F * radius, std::min(kSplashPerMetre * head, 0.3F)}, contacts);
  }
  feet_ = feet;
}

void Mover::displaceWater(const Scene& scene, vec2 moved, Contacts& contacts) const {
  const std::optional<WaterColumn> water = scene.waterAt(at_);
  if (!water || isOnIce()) return;
  // A floating object displaces what it would in calm water, so that its own waves cannot feed back into it.
  const float under = floating_ ? size_.y * draftShare() : water->level - base_;
  if (under <= 0 || under > wading::kSunkHeights * size_.y) return;
  // A character fills little of its box, and only trails its legs through the water.
  const float deepest = animator_ && !feet_.empty() ? wading::kBodyDraft * velocityHead(water->velocity) : size_.y;
  if (!floating_ && !gait_ && !animator_) contacts.legs.push_back({at_, std::min(size_.x, size_.z) / 2});
  contacts.hulls.push_back({at_ - moved, at_, xz(size_) / 2.0F, heading_, std::min(under, deepest)});
}

}  // namespace thaw::scene
