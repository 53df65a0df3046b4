#include "world/motion/mover.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "world/props/rig.hpp"
#include "world/props/variation.hpp"

namespace thaw::scene {
namespace {

constexpr float kModelSize = 1.5F;  ///< A model's own units are unreliable, so one with no size is fitted to this.
constexpr float kHighestStep = 0.6F;

mat4 turn(float angle, vec3 axis) { return glm::rotate(mat4(1), angle, axis); }

/// Leans the Y axis over to the normal of a slope.
mat4 lean(vec2 slope) {
  const float steepness = glm::length(slope);
  return steepness < 1e-6F ? mat4(1) : turn(std::atan(steepness), {-slope.y, 0, slope.x});
}

vec3 scaleOf(const Object& object) {
  const vec3 own = object.mesh().bounds.size();
  const float longest = std::max({own.x, own.y, own.z, 1e-20F});
  const bool keepsUnits = object.spec.model.empty() || std::holds_alternative<FileSize>(object.spec.size);
  vec3 scale(keepsUnits ? object.model->metresPerUnit : kModelSize / longest);
  if (const auto* side = std::get_if<float>(&object.spec.size)) scale = vec3(*side / longest);
  if (const auto* sides = std::get_if<vec3>(&object.spec.size)) scale = *sides / glm::max(own, 1e-4F * longest);
  return scale * object.spec.scale;
}

/// The share of the way to its goal that exponential smoothing with time constant `lag` covers in `seconds`.
float approach(float seconds, float lag) { return 1 - std::exp(-seconds / lag); }

}  // namespace

Mover::Mover(const Object& object)
    : id_(object.id),
      shape_(object.shape),
      airborne_((object.spec.position || object.spec.origin) && object.spec.path.empty()),
      route_(object.spec.path, object.spec.loop, object.spec.smooth),
      speed_(object.spec.speed),
      at_(object.spec.at) {
  const ObjectSpec& spec = object.spec;
  const vec3 angles = glm::radians(spec.rotation);
  const vec3 scale = scaleOf(object);
  scale_ = std::abs(scale.y);
  // An object's turn about Y is its first heading. On a route, that turn is added to the route's heading.
  heading_ = route_.empty() ? angles.y : 0;
  stance_ = turn(angles.y - heading_, {0, 1, 0}) * turn(angles.x, {1, 0, 0}) * turn(angles.z, {0, 0, 1}) *
            glm::scale(mat4(variationOf(object).form), scale);
  const bool ownOrigin = !airborne_ && (shape_->rooted || shape_->motion == Shape::Motion::Walks);
  if (!ownOrigin) stance_ *= shift(-object.mesh().bounds.centre());

  Box box = object.mesh().bounds.transformed(stance_);
  if (angles.x != 0 || angles.z != 0) {
    box = {};
    for (const Vertex& vertex : object.mesh().vertices) box.add(transformPoint(stance_, vertex.position));
  }
  size_ = box.size();
  if (!ownOrigin) stance_ = shift({0, -box.min.y, 0}) * stance_;
  if (airborne_) {
    const vec3 toCentre = mat3(turn(heading_, {0, 1, 0}) * stance_) * object.mesh().bounds.centre();
    const vec3 centre = spec.origin ? *spec.origin + toCentre : *spec.position;
    at_ = xz(centre);
    base_ = centre.y + box.min.y;
  }

  if (!route_.empty()) {
    mode_ = Mode::OnRoute;
    distance_ = spec.start;
    at_ = route_.at(distance_);
  } else if (spec.falls) {
    mode_ = Mode::Loose;
  }
  if (shape_->motion == Shape::Motion::Walks) gait_.emplace();
  if (!spec.animation.empty() || !clipNames(*object.model).empty()) animator_.emplace(object.model, spec.animation);
  // A model on a route starts in its stride, or it would leave the prints of standing as well.
  if (animator_ && mode_ == Mode::OnRoute && speed_ != 0) animator_->setMoment({0, 0});
}

void Mover::takeOver(Mode mode, vec2 goal) {
  mode_ = mode;
  goal_ = goal;
}

void Mover::retrace(vec2 at, vec3 pose) {
  mode_ = Mode::Loose;
  at_ = at;
  heading_ = glm::radians(pose.x);
  if (animator_) animator_->setMoment({pose.y, pose.z});
  placed_ = pressed_ = false;
}

std::optional<WaveProbe> Mover::probe() const {
  if (!floating_) return {};
  return WaveProbe{id_, at_, std::max(size_.x, size_.z) / 2};
}

void Mover::travel(float seconds) {
  if (mode_ == Mode::OnRoute) {
    distance_ += static_cast<double>(speed_) * seconds;
    const vec2 next = route_.at(distance_);
    velocity_ = seconds > 0 ? (next - at_) / seconds : vec2(0);
    at_ = next;
    heading_ = route_.heading(distance_, std::max(size_.z, 0.6F));
    return;
  }
  const vec2 wanted = mode_ == Mode::Steered ? goal_ : mode_ == Mode::Dragged ? (goal_ - at_) * 6.0F : vec2(0);
  velocity_ += (wanted - velocity_) * approach(seconds, mode_ == Mode::Dragged ? 0.04F : floating_ ? 0.7F : 0.12F);
  if (glm::length(wanted) < 0.01F && glm::length(velocity_) < 0.02F) velocity_ = vec2(0);
  at_ += velocity_ * seconds;
  const bool facesItsWay = mode_ == Mode::Steered || gait_ || animator_ || size_.z > 1.3F * size_.x;
  if (facesItsWay && glm::length(velocity_) > 0.1F) {
    heading_ += std::remainder(headingOf(velocity_) - heading_, 2 * kPi) * approach(seconds, gait_ ? 0.09F : 0.25F);
  }
}

Mover::Footing Mover::footingAt(const Scene& scene, vec2 point) const {
  const Terrain::Sample ground = scene.terrain().at(point);
  if (shape_->rooted) {
    const WaterBody* water = shape_->deck ? scene.waterAt(point) : nullptr;
    return {water != nullptr ? water->level : ground.height, vec2(0), Footing::Kind::Ground};
  }
  const float depth = scene.terrain().exists() ? scene.snowDepth_ * ground.cover : 0;
  const float press = gait_ ? scene.footprints_.strength : shape_->press;
  Footing footing{ground.height - depth * press, ground.slope, Footing::Kind::Ground};
  if (const WaterBody* water = scene.waterAt(point)) {
    const float afloat = water->level - size_.y * shape_->draft;
    if (afloat > footing.height) footing = {afloat + wave_.height, wave_.slope, Footing::Kind::Water};
  }
  if (mode_ == Mode::Held) return footing;
  const float reach = (placed_ ? base_ : footing.height) + kHighestStep;
  for (const Scene::Deck& deck : scene.decks_) {
    if (deck.object == id_ || deck.height > reach || deck.height < std::max(footing.height, ground.height)) continue;
    const vec2 local = xz(transformPoint(deck.fromWorld, atHeight(point, deck.height)));
    if (std::abs(local.x) <= 1 && std::abs(local.y) <= 1) footing = {deck.height, vec2(0), Footing::Kind::Deck};
  }
  return footing;
}

void Mover::settle(const Scene& scene, const Footing& footing, float seconds, Contacts& contacts) {
  if (airborne_ && mode_ == Mode::Held) return;
  const bool onWater = footing.kind == Footing::Kind::Water;
  const float surface = footing.height + (onWater ? size_.y * shape_->draft : 0);
  const float radius = std::max(size_.x, size_.z) / 2;
  if (!placed_ && !airborne_) {
    base_ = footing.height;
    tilt_ = footing.slope;
  }
  // An object falls only if the ground drops away faster than a slope would at its speed.
  if (placed_ && base_ > surface + 0.15F + glm::length(velocity_) * seconds) airborne_ = true;
  if (airborne_) {
    base_ += (rise_ - kGravity * seconds / 2) * seconds;
    rise_ -= kGravity * seconds;
    if (base_ > surface) return;
    const float impact = -rise_;
    if (onWater) scene.splash({at_, radius, std::min(0.25F * impact, 2.0F)}, contacts);
    if (impact > 1.5F && footing.kind == Footing::Kind::Ground) {
      contacts.bursts.push_back({Burst::Kind::Spray,
                                 atHeight(at_, surface),
                                 {0, std::min(0.4F * impact, 3.0F), 0},
                                 radius,
                                 static_cast<int>(std::min(12 * impact, 90.0F))});
    }
    airborne_ = !onWater && shape_->motion == Shape::Motion::Rolls && impact > 2;
    rise_ *= onWater ? 0.5F : airborne_ ? -0.3F : 0;
  }
  floating_ = onWater;
  if (onWater) {
    // A damped spring, stepped implicitly so that long steps stay stable.
    constexpr float kStiffness = 45;
    constexpr float kDamping = 4.5F;
    rise_ =
        (rise_ + kStiffness * (footing.height - base_) * seconds) / (1 + (kDamping + kStiffness * seconds) * seconds);
    base_ += rise_ * seconds;
  } else {
    base_ = footing.height;
  }
  if (!gait_) tilt_ += (footing.slope - tilt_) * approach(seconds, onWater ? 0.15F : 0.05F);
}

void Mover::gather(const Scene& scene, float distance) {
  // A ball takes up a layer as wide as itself, so the square of its width grows with the distance.
  constexpr float kAreaPerMetre = 0.035F;
  constexpr float kMostGrowth = 2;
  if (!scene.terrain().exists() || scene.snowDepth_ <= 0) return;
  const float gained = kAreaPerMetre * distance * std::max(scene.terrain().at(at_).cover, 0.0F);
  const float factor = std::min(std::sqrt(1 + gained / (size_.y * size_.y)), kMostGrowth / grown_);
  grown_ *= factor;
  size_ *= factor;
}

vec3 Mover::hitch(const Object& object) const {
  if (!gait_) return transformPoint(object.transform, shape_->hitch.value_or(object.mesh().bounds.centre()));
  return transformPoint(object.transform * gait_->joints(object.transform)[rig::Forearm + 1],
                        rig::onSide(rig::kHand, 1));
}

void Mover::step(Scene& scene, std::size_t index, float seconds, Contacts& contacts) {
  Object& object = scene.objects_[index];
  const vec2 before = at_;
  travel(seconds);
  const vec2 moved = at_ - before;
  const float distance = glm::length(moved);
  const Footing footing = footingAt(scene, at_);
  const float baseBefore = base_;
  settle(scene, footing, seconds, contacts);
  placed_ = true;
  if (distance > 0 || base_ != baseBefore) disturb();

  if (shape_->gathers && distance > 0 && !airborne_ && footing.kind == Footing::Kind::Ground) gather(scene, distance);

  mat4 pose = turn(heading_, {0, 1, 0});
  if (shape_->motion == Shape::Motion::Rolls) {
    const vec3 axle(0, size_.y / 2, 0);
    if (distance > 1e-6F && !floating_) roll_ = mat3(turn(distance / axle.y, {moved.y, 0, -moved.x})) * roll_;
    pose = shift(axle) * mat4(roll_) * shift(-axle) * (mode_ == Mode::Held ? pose : mat4(1)) * mat4(mat3(grown_));
  }
  object.transform = shift(atHeight(at_, base_)) * (gait_ ? pose : lean(tilt_) * pose) * stance_;

  if (gait_) return walk(scene, object, seconds, contacts);
  if (animator_) animate(scene, object, seconds, distance, contacts);
  if (shape_->rooted || object.spec.fixed || object.spec.ground) return;
  press(scene, index, footing, moved, contacts);
  if (floating_ || (mode_ != Mode::Held && feet_.empty())) displaceWater(scene, moved, contacts);
}

}  // namespace thaw::scene
