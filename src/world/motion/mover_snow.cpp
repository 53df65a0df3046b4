// The part of Mover that pushes the snowpack about, and rolls it into balls.
#include <algorithm>

#include "world/motion/mover.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {
namespace {

/// A thing packs down all the snow in its way up to the first of these depths, in metres. From the second on, it pushes
/// its full share aside.
constexpr vec2 kPackableDepths{0.1F, 0.13F};
/// No leg sinks deeper than this share of its owner's height, and nothing else deeper than this share of its own.
constexpr float kDeepestWade = 0.3F;
constexpr float kDeepestBite = 0.6F;
/// A longer move in one step, in metres, is a leap over the snow.
constexpr float kLongestMove = 2;
/// Snow slips along an angled blade, and so leaves it at a wider angle.
constexpr float kSlipOfAngle = 2.5F;

}  // namespace

float Mover::cutDepth(const Scene& scene) const {
  if (airborne_ || floating_ || footing_.kind == Footing::Kind::Deck) return 0;
  const Snowpack& snowpack = scene.snowpack();
  const bool hasLegs = gait_ || !feet_.empty();
  const float inWay = std::min(snowpack.settledAt(at_).depth * (gait_ ? scene.footprints_.strength : shape_->press),
                               size_.y * (hasLegs ? kDeepestWade : kDeepestBite));
  return snowpack.settings().push * inWay * glm::smoothstep(kPackableDepths.x, kPackableDepths.y, inWay);
}

float Mover::paceInSnow(const Scene& scene) const {
  constexpr float kHalvingWade = 0.16F;  // Of its height.
  if (ghost_ || (!gait_ && feet_.empty())) return 1;
  const float wade = cutDepth(scene) / (kHalvingWade * size_.y);
  return 1 / (1 + wade * wade);
}

void Mover::pushSnow(Scene& scene, vec2 moved) {
  constexpr float kLegOfHeight = 0.085F;
  constexpr float kClearance = 0.04F;
  std::vector<vec3> feet = feet_;
  if (gait_) feet = {gait_->feet()[0], gait_->feet()[1]};
  const std::vector<vec3> before = std::exchange(wadingFeet_, feet);
  Snowpack& snowpack = scene.snowpack();
  if (ghost_ || airborne_ || floating_ || footing_.kind == Footing::Kind::Deck ||
      (moved == vec2(0) && snowpack.pack().atRest()) || glm::length(moved) > kLongestMove)
    return;
  const snow::Pack& pack = snowpack.pack();
  const Snowpack::Column settled = snowpack.settledAt(at_);
  // Under a level's roof, the pack belongs to the snow on top.
  if (settled.top + pack.liftAt(at_) > base_ + size_.y + settled.depth) return;
  if (shape_->gathers && gather(scene, moved)) return;
  if (snowpack.settings().push == 0) return;
  if (shape_->blade) return pushBlade(scene, frame_ * stance_.fromMesh);

  const float depth = cutDepth(scene);
  const float reach = depth / std::max(settled.depth, 0.01F);
  if (!feet.empty()) {
    for (std::size_t i = 0; depth > 0 && before.size() == feet.size() && i < feet.size(); ++i) {
      if (xz(before[i]) == xz(feet[i])) continue;
      // Each leg throws its snow to its own side.
      const float side = glm::dot(xz(feet[i]) - at_, headingVector(heading_ + kPi / 2)) > 0 ? 1 : -1;
      snowpack.editPack().push({.from = xz(before[i]),
                                .to = xz(feet[i]),
                                .halfSize = vec2(kLegOfHeight * size_.y),
                                .round = true,
                                .reach = reach,
                                .bite = 2 * depth,
                                .angle = side});
    }
    return;
  }
  const bool rolls = shape_->motion == Shape::Motion::Rolls;
  // A ball cuts only as wide as it is at the snow's surface, and rolls over piles.
  const vec2 halfSize = rolls ? vec2(std::sqrt(depth * size_.y)) : xz(size_) / 2.0F + kClearance;
  if (rolls && depth == 0) return;
  snowpack.editPack().push({.from = at_ - moved,
                            .to = at_,
                            .halfSize = halfSize,
                            .heading = heading_,
                            .round = rolls,
                            .reach = reach,
                            .bite = depth + (rolls ? depth : kDeepestBite * size_.y),
                            .spill = rolls ? 2 : 0.6F});
}

void Mover::pushBlade(Scene& scene, const mat4& worldFromMesh) {
  constexpr float kHalfThickness = 0.1F;
  constexpr float kPileOfHeight = 2.5F;
  const Shape::Blade blade = shape_->blade.value_or(Shape::Blade());
  const vec3 scales = axisScales(worldFromMesh);
  const vec3 edge = transformPoint(worldFromMesh, {0, 0, blade.ahead});
  const vec2 to = xz(edge);
  const vec2 from = std::exchange(bladeAt_, to).value_or(to);
  Snowpack& snowpack = scene.snowpack();
  const float tallest = kPileOfHeight * blade.height * scales.y;
  if (glm::distance(from, to) > kLongestMove || snowpack.settings().push == 0 ||
      std::abs(edge.y - snowpack.columnAt(to).top) > 2 * tallest)
    return;
  snowpack.editPack().push({.from = from,
                            .to = to,
                            .halfSize = {blade.halfWidth * scales.x, kHalfThickness},
                            .heading = headingOf({-worldFromMesh[0].z, worldFromMesh[0].x}) + std::atan(blade.angle),
                            .bite = tallest,
                            .angle = kSlipOfAngle * blade.angle});
}

bool Mover::gather(Scene& scene, vec2 moved) {
  constexpr float kMostGrowth = 2;
  constexpr float kStripOfWidth = 0.36F;
  constexpr float kThickestLayer = 0.4F;  // Of its width.
  if (grown_ >= kMostGrowth || moved == vec2(0)) return false;
  Snowpack& snowpack = scene.snowpack();
  const float taken = snowpack.editPack().take({.from = at_ - moved,
                                                .to = at_,
                                                .halfSize = vec2(kStripOfWidth * size_.x),
                                                .round = true,
                                                .bite = kThickestLayer * size_.y});
  // It packs the snow as it takes it up, and gains all of its mass.
  const float packing = snowpack.settings().density * kWaterDensity / shape_->density;
  const float volume = kPi / 6 * size_.x * size_.y * size_.z;
  const float grown = std::min(grown_ * std::cbrt(1 + taken * packing / volume), kMostGrowth);
  const float factor = grown / std::exchange(grown_, grown);
  size_ *= factor;
  // What would take it past its full size stays on the ground.
  if (grown == kMostGrowth)
    snowpack.editPack().heap(at_, kStripOfWidth * size_.x, taken - volume * (factor * factor * factor - 1) / packing);
  return true;
}

bool Mover::stickTo(Scene& scene, const physics::Solid* other, vec2 at) {
  constexpr float kSquash = 0.1F;  // Of the smaller one's height.
  const Object* below = other != nullptr ? scene.find(other->id) : nullptr;
  if (below == nullptr || !shape_->gathers || !below->shape->gathers) return false;
  const vec3 middle = transformPoint(below->transform, below->mesh().bounds.centre());
  const float height = below->sides().y;
  if (glm::distance(at, xz(middle)) > height / 2) return false;
  scene.bodies_->forget(id_);
  if (shape_->motion == Shape::Motion::Rolls) roll_ = mat3(frame_) / grown_;
  mode_ = Mode::Held;
  stuckOn_ = below->id;
  airborne_ = true;
  at_ = xz(middle);
  base_ = middle.y + height / 2 - kSquash * std::min(height, size_.y);
  tilt_ = velocity_ = urge_ = vec2(0);
  heading_ = lag_ = rise_ = 0;
  poseUpright(vec2(0));
  scene.solids_->put(solidOf(*scene.find(id_)));
  return true;
}

void Mover::checkSupport(Scene& scene) {
  const Object* below = scene.find(stuckOn_.value_or(id_));
  if (below != nullptr && glm::distance(xz(below->bounds().centre()), at_) < size_.x / 2 &&
      below->base + below->sides().y > base_)
    return;
  stuckOn_.reset();
  mode_ = Mode::Loose;
  scene.solids_->put(solidOf(*scene.find(id_)));
}

}  // namespace thaw::scene
