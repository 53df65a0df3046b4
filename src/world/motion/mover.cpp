// The part of Mover that says what an object is, sets it down and steps it.
#include "world/motion/mover.hpp"

#include <algorithm>

#include "world/props/rig.hpp"
#include "world/snow/drift_sites.hpp"

namespace thaw::scene {
namespace {

using physics::Role;

/// A character's mass over the square of its height, in kg/m².
constexpr float kBodyMassIndex = 25;
/// A thing that is dragged or follows a path pushes at least as hard as a person of this mass.
constexpr float kHandMass = 70;
/// How many times its own mass a driven object can push.
constexpr float kPushRatio = 2;
/// An object that is larger than this, in metres, never becomes a rigid body.
constexpr float kLargestBody = 500;

Role kindOf(const Object& object, const Stance& stance) {
  const ObjectSpec& spec = object.spec;
  if (spec.ground) return Role::Ground;
  if (spec.fixed) return Role::Fixed;
  if (isRooted(object) || object.isTied()) return Role::Scenery;
  if (spec.character || object.shape->motion == Shape::Motion::Walks || !object.model->rig.clips.empty())
    return Role::Driven;
  const bool isHeld = stance.heldAt && !spec.falls;
  return isHeld || !(glm::length(stance.size) < kLargestBody) ? Role::Scenery : Role::Loose;
}

/// A character's height; or for one on four legs, the height of a person of its build.
float statureOf(vec3 size) { return std::max(size.y, 0.8F * size.z); }

float volumeOf(const Shape& shape, vec3 size) {
  return std::max(size.x * size.y * size.z * (shape.motion == Shape::Motion::Rolls ? kPi / 6 : 1), 1e-9F);
}

}  // namespace

Mover::Mover(const Object& object)
    : id_(object.id),
      shape_(object.shape),
      stance_(object),
      size_(stance_.size),
      givenMass_(object.spec.mass),
      kind_(kindOf(object, stance_)),
      rooted_(isRooted(object)),
      at_(stance_.heldAt ? xz(*stance_.heldAt) : placeOf(object.spec)),
      heading_(stance_.heading),
      base_(stance_.heldAt ? stance_.heldAt->y : 0),
      airborne_(stance_.heldAt.has_value()) {
  const ObjectSpec& spec = object.spec;
  if (!spec.path.empty() && !spec.ground) {
    mode_ = Mode::OnPath;
    at_ = path_.emplace(spec).mark();
    if (spec.position) storey_ = spec.position->y;
  } else if (spec.falls && !spec.ground) {
    mode_ = Mode::Loose;
  }
  start_ = at_;
  if (shape_->motion == Shape::Motion::Walks) gait_.emplace();
  if (!spec.animation.empty() || !clipNames(*object.model).empty()) animator_.emplace(object.model, spec.animation);
  // A model on a path starts in its stride, or it would leave the prints of standing as well.
  if (animator_ && mode_ == Mode::OnPath && spec.speed != 0) animator_->setMoment({0, 0});
}

Role Mover::role() const {
  if (kind_ == Role::Ground || kind_ == Role::Fixed) return kind_;
  if (stuckOn_) return Role::Scenery;
  return ghost_ || (mode_ != Mode::Held && mode_ != Mode::Loose) ? Role::Driven : kind_;
}

float Mover::mass() const {
  constexpr float kLeastMass = 0.001F;
  if (givenMass_) return *givenMass_ * grown_ * grown_ * grown_;
  const float stature = statureOf(size_);
  return std::max(
      kind_ == Role::Driven ? kBodyMassIndex * stature * stature : shape_->density * volumeOf(*shape_, size_),
      kLeastMass);
}

float Mover::draftShare() const {
  // By Archimedes' principle. A character fills too little of its box for that.
  return givenMass_ && kind_ != Role::Driven ? mass() / (kWaterDensity * volumeOf(*shape_, size_)) : shape_->draft;
}

Figure Mover::figure() const {
  constexpr float kStepOfStature = 0.4F;
  constexpr float kGiantsStepOfStature = 0.3F;
  constexpr float kLeastRadius = 0.01F;
  /// A character's arms may be spread, so its radius is kept within these shares of its stature.
  constexpr vec2 kCharacterRadii{0.12F, 0.18F};
  const bool isCharacter = kind_ == Role::Driven;
  const float stature = statureOf(size_);
  Figure figure{.id = id_, .role = role(), .height = size_.y, .onPath = mode_ == Mode::OnPath};
  figure.passesScenery = ghost_ || (figure.onPath && (!isCharacter || path_->passesThrough()));
  figure.radius = std::min(size_.x, size_.z) / 2;
  if (isCharacter) figure.radius = std::clamp(figure.radius, kCharacterRadii.x * stature, kCharacterRadii.y * stature);
  figure.radius = std::max(figure.radius, kLeastRadius);
  const vec2 ahead = headingVector(heading_);
  if (size_.z > 1.3F * size_.x && (!isCharacter || size_.z > size_.y))
    figure.reach = ahead * std::max(size_.z / 2 - figure.radius, 0.0F);
  if (size_.x > 1.3F * size_.z && !isCharacter) figure.reach = vec2(ahead.y, -ahead.x) * (size_.x / 2 - figure.radius);
  figure.step = std::min(kStepOfStature * stature, std::max(Figure::kHighestDeck, kGiantsStepOfStature * stature));
  figure.heaviestPush = kPushRatio * (isCharacter ? mass() : std::max(mass(), kHandMass));

  if (rooted_ || kind_ == Role::Ground) {
    if (shape_->standsAtWaterline) figure.draft = 0;
    return figure;
  }
  figure.press = shape_->press;
  figure.standsOnIce = isCharacter || kind_ == Role::Loose;
  figure.inWater = inWater_;
  figure.weight = weightOnIce();
  figure.isBedded = mode_ == Mode::Held;
  // A fixed boat lies at its mooring, while a fixed model, such as a rock or a pier, stands on the bed.
  const bool standsOnBed = kind_ == Role::Fixed && shape_->build == nullptr && mode_ == Mode::Held;
  if (draftShare() < 1 && !standsOnBed) figure.draft = size_.y * draftShare();
  return figure;
}

Floors Mover::floors(const Scene& scene) const {
  Figure own = figure();
  if (gait_) own.press = scene.footprints_.strength;
  return {scene, own, wave_};
}

physics::Solid Mover::solidOf(const Object& object) const {
  const Box& bounds = object.mesh().bounds;
  physics::Solid solid{id_, role(), {object.model, &object.mesh()}, object.transform};
  solid.passable = shape_->passable || object.isTied() || ghost_;
  solid.mass = solid.role == Role::Driven ? figure().heaviestPush : mass();
  if (shape_->trunk > 0 && rooted_) {
    solid.core = {atHeight(vec2(-shape_->trunk), bounds.min.y), atHeight(vec2(shape_->trunk), bounds.max.y)};
  } else if (kind_ == Role::Driven) {
    // This is a little slimmer and higher than its capsule, so that only the controller pushes what it runs into.
    constexpr float kSlimming = 0.85F;
    const Figure own = figure();
    const vec2 half = vec2(own.radius, own.radius + glm::length(own.reach)) * kSlimming;
    solid.core = Box{atHeight(-half, own.ankle()), atHeight(half, size_.y)}.transformed(glm::inverse(stance_.fromMesh));
  }
  return solid;
}

void Mover::takeOver(Scene& scene, std::size_t index, Mode mode, vec2 goal) {
  constexpr float kPullOfWidth = 0.8F;  // A stacked ball comes off once it is pulled this far.
  if (stuckOn_ && mode == Mode::Dragged && glm::distance(goal, at_) < kPullOfWidth * size_.x) return;
  stuckOn_.reset();
  goal_ = goal;
  if (mode_ == mode) return;
  const bool wasRigid = scene.bodies_->has(id_);
  mode_ = mode;
  urge_ = velocity_;
  if (wasRigid && shape_->motion == Shape::Motion::Rolls) roll_ = mat3(frame_) / grown_;
  scene.wakeRound(id_);
  scene.bodies_->forget(id_);
  scene.solids_->put(solidOf(scene.objects_[index]));
}

void Mover::retrace(vec2 at, vec3 pose) {
  mode_ = Mode::Loose;
  at_ = at;
  heading_ = glm::radians(pose.x);
  if (animator_) animator_->setMoment({pose.y, pose.z});
  storey_ = base_;
  placed_ = pressed_ = false;
}

std::optional<WaveProbe> Mover::probe() const {
  if (!floating_) return {};
  return WaveProbe{id_, at_, std::max(size_.x, size_.z) / 2};
}

void Mover::setDown(const Scene& scene) {
  placed_ = true;
  inWater_ = airborne_ ? isSubmerged(scene) : isVessel();
  const Floors under = floors(scene);
  if (airborne_) {
    const bool hasFloor = mode_ != Mode::Held || (scene.solids().anyIsFirm() && figure().role == Role::Driven);
    footing_ = hasFloor ? under.across(at_, base_) : under.terrainOrWater(at_);
    // One that is dropped from no height, as a saved character is, stands at once.
    constexpr float kNoHeight = 0.02F;
    airborne_ = mode_ == Mode::Held || kind_ == Role::Loose || base_ > footing_.height + kNoHeight;
    if (airborne_) return;
  } else {
    footing_ = storey_ ? under.across(at_, *storey_) : under.lowest(at_);
    if (mode_ != Mode::Held && !storey_) footing_ = under.under(at_, footing_.height);
  }
  const bool isScenery = rooted_ || kind_ == Role::Fixed || kind_ == Role::Ground;
  // A figure that stood on the terrain finds its new height by itself, as after any change in the snow's depth.
  if (gait_ && std::abs(footing_.height - base_) > scene.snowDepth()) gait_.emplace();
  const bool isBanked = rooted_ && footing_.kind == Footing::Kind::Terrain && opensWithDrifts(scene.terrain());
  base_ = footing_.height + (isBanked ? shape_->plinth * stance_.scale : 0);
  tilt_ = isScenery ? vec2(0) : footing_.slope;
  floating_ = footing_.kind == Footing::Kind::Water && !(isScenery && mode_ == Mode::Held);
}

void Mover::place(Scene& scene, std::size_t index) {
  Object& object = scene.objects_[index];
  if (scene.bodies_->has(id_)) {
    addBody(scene, scene.bodies_->motionOf(id_));
  } else {
    scene.bodies_->forget(id_);
    if (mode_ == Mode::Held || !started_) placed_ = false;
  }
  Contacts unused;
  step(scene, index, 0, unused);
  scene.solids_->put(solidOf(object));
  pressed_ = false;
}

vec3 Mover::hitch(const Object& object) const {
  if (!gait_) return transformPoint(object.transform, shape_->hitch.value_or(object.mesh().bounds.centre()));
  return transformPoint(object.transform * gait_->joints(object.transform)[rig::Forearm + 1],
                        rig::onSide(rig::kHand, 1));
}

void Mover::step(Scene& scene, std::size_t index, float seconds, Contacts& contacts) {
  constexpr float kNudge = 0.02F;
  Object& object = scene.objects_[index];
  const vec2 before = at_;
  const float baseBefore = base_;
  bool isBody = scene.bodies_->has(id_);
  if (isBody && pressed_ && !scene.bodies_->isAwake(id_)) return meetIce(scene, vec2(0), seconds, contacts);
  started_ = started_ || seconds > 0;
  if (!placed_) setDown(scene);
  if (stuckOn_) checkSupport(scene);
  if (isBody) followBody(scene, contacts);
  if (!isBody && !isRigid()) drive(scene, seconds, contacts);
  isBody = isBody && !stuckOn_;

  const vec2 moved = at_ - before;
  meetIce(scene, moved, seconds, contacts);
  const float distance = glm::length(moved - skidded_);
  if (moved != vec2(0) || base_ != baseBefore) pressed_ = false;
  if (seconds > 0) pushSnow(scene, moved);
  if (!isBody) poseUpright(moved);
  const mat4 transform = frame_ * stance_.fromMesh;
  if (std::exchange(object.transform, transform) != transform && scene.solids_->find(id_) != nullptr)
    scene.solids_->move(id_, transform);
  object.base = base_;
  object.heading = heading_ + (path_ ? glm::radians(object.spec.rotation.y) : 0);
  object.knocked = isBody && (object.knocked || glm::distance(at_, start_) > kNudge);
  if (mode_ != Mode::Held || !started_) object.perched = isPerched(scene);
  object.tumbles = isBody;

  if (gait_) return walk(scene, object, seconds, contacts);
  if (animator_) animate(scene, object, seconds, distance, contacts);
  if (rooted_ || kind_ == Role::Fixed || kind_ == Role::Ground) return;
  press(scene, index, moved, contacts);
  if (floating_ || (mode_ != Mode::Held && feet_.empty())) displaceWater(scene, moved, contacts);
}

bool Mover::isPerched(const Scene& scene) const {
  if (stuckOn_) return true;
  if (floating_ || ghost_) return false;
  constexpr float kSameFloor = 0.05F;
  if (mode_ == Mode::Held) {
    if (!airborne_ || kind_ == Role::Ground || !scene.solids().anyIsFirm()) return false;
    const Footing below = floors(scene).beneath(atHeight(at_, base_ + size_.y / 2));
    return below.isObject() && below.height > floors(scene).lowest(at_).height + kSameFloor;
  }
  if (airborne_ || isTumbled()) return true;
  return (footing_.isObject() || scene.solids().anyIsFirm() || isRigid()) &&
         std::abs(floors(scene).lowest(at_).height - base_) > kSameFloor;
}

}  // namespace thaw::scene
