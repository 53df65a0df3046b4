// The part of Floes that keeps them out of each other, the shore and the obstacles.
#include <algorithm>

#include "effects/water/ice/floes.hpp"

namespace thaw::water {
namespace {

/// A slab, as the solver needs it.
struct PlanarBody {
  std::array<vec2, kMostFloeCorners> corners{};  ///< From its centre, along the world's axes.
  std::array<vec2, kMostFloeCorners> normals{};  ///< Of the side that starts at each corner.
  std::size_t count = 0;
  vec2 at{0};
  float reach = 0;  ///< Its radius, and how far it may move.
  vec2 velocity{0};
  float spin = 0;
  float lightness = 0;  ///< One over its mass, and over its moment of inertia.
  float agility = 0;

  PlanarBody() = default;
  PlanarBody(const Slab& slab, float seconds)
      : count(slab.cornerCount),
        at(slab.at),
        reach(slab.radius + glm::length(slab.velocity) * seconds),
        velocity(slab.velocity),
        spin(slab.spin) {
    const vec2 turn = unitAt(slab.angle);
    for (std::size_t i = 0; i < count; ++i) corners[i] = turnedBy(slab.corners[i], turn);
    for (std::size_t i = 0; i < count; ++i) normals[i] = -leftOf(glm::normalize(corners[after(i)] - corners[i]));
  }
  [[nodiscard]] std::size_t after(std::size_t corner) const { return corner + 1 < count ? corner + 1 : 0; }
  void push(vec2 arm, vec2 impulse) {
    velocity += impulse * lightness;
    spin += cross(arm, impulse) * agility;
  }
  [[nodiscard]] float yield(vec2 arm, vec2 along) const {
    return lightness + agility * cross(arm, along) * cross(arm, along);
  }
};

struct PlanarContact {
  PlanarBody* first;
  PlanarBody* second;
  vec2 firstArm;
  vec2 secondArm;
  vec2 normal;       ///< From the first to the second.
  float leastSpeed;  ///< At which they part. It is negative while there is a gap to close.
  float normalMass;
  float slidingMass;
  float impulse = 0;
  float friction = 0;

  void solve() {
    constexpr float kIceOnIce = 0.15F;
    const vec2 parting =
        second->velocity + leftOf(secondArm) * second->spin - first->velocity - leftOf(firstArm) * first->spin;
    const float pushed = std::max(impulse + (leastSpeed - glm::dot(parting, normal)) * normalMass, 0.0F);
    if (pushed == 0 && impulse == 0) return;
    const float rubbed =
        std::clamp(friction - glm::dot(parting, leftOf(normal)) * slidingMass, -kIceOnIce * pushed, kIceOnIce * pushed);
    const vec2 change = normal * (pushed - impulse) + leftOf(normal) * (rubbed - friction);
    impulse = pushed;
    friction = rubbed;
    first->push(firstArm, -change);
    second->push(secondArm, change);
  }
};

class PlanarContacts {
 public:
  explicit PlanarContacts(float seconds) : seconds_(seconds) {}

  /// `firstArm` is the point of contact, from the first's centre.
  void add(PlanarBody& first, PlanarBody& second, vec2 firstArm, vec2 normal, float gap) {
    // An overlap is undone slowly, so that jammed floes ride up on each other rather than burst apart.
    constexpr float kAllowedOverlap = 0.01F;
    constexpr float kPartingRate = 4;
    constexpr float kFastestParting = 0.25F;
    const vec2 secondArm = firstArm + (first.at - second.at);
    const auto massAlong = [&](vec2 way) { return 1 / (first.yield(firstArm, way) + second.yield(secondArm, way)); };
    const float leastSpeed =
        gap > 0 ? -gap / seconds_ : std::clamp((-gap - kAllowedOverlap) * kPartingRate, 0.0F, kFastestParting);
    all_.push_back(
        {&first, &second, firstArm, secondArm, normal, leastSpeed, massAlong(normal), massAlong(leftOf(normal))});
  }

  void meet(PlanarBody& a, PlanarBody& b) {
    constexpr float kLeastMargin = 0.004F;
    const vec2 between = b.at - a.at;
    if (glm::dot(between, between) > (a.reach + b.reach) * (a.reach + b.reach)) return;
    const float margin = kLeastMargin + glm::length(b.velocity - a.velocity) * seconds_;
    const Side ofA = freestSide(a, b, margin);
    if (ofA.gap > margin) return;
    const Side ofB = freestSide(b, a, margin);
    if (ofB.gap > margin) return;
    if (ofA.gap >= ofB.gap) return clip(a, ofA.index, b, margin);
    clip(b, ofB.index, a, margin);
  }

  void solve() {
    constexpr int kIterations = 6;
    for (int i = 0; i < kIterations; ++i) {
      for (PlanarContact& contact : all_) contact.solve();
    }
  }

 private:
  struct Side {
    std::size_t index = 0;
    float gap = -INFINITY;
  };

  /// The side of `body` that `other` is furthest out from, or the first that it is more than `enough` out from.
  static Side freestSide(const PlanarBody& body, const PlanarBody& other, float enough) {
    Side best;
    for (std::size_t i = 0; i < body.count && best.gap <= enough; ++i) {
      float gap = INFINITY;
      for (std::size_t k = 0; k < other.count; ++k) gap = std::min(gap, glm::dot(other.corners[k], body.normals[i]));
      gap += glm::dot(other.at - body.at - body.corners[i], body.normals[i]);
      if (gap > best.gap) best = {i, gap};
    }
    return best;
  }

  /// Adds the ends of the stretch along which the side of `other` that faces it touches a side of `body`.
  void clip(PlanarBody& body, std::size_t side, PlanarBody& other, float margin) {
    const vec2 normal = body.normals[side];
    std::size_t facing = 0;
    for (std::size_t k = 1; k < other.count; ++k) {
      if (glm::dot(other.normals[k], normal) < glm::dot(other.normals[facing], normal)) facing = k;
    }
    const vec2 along = leftOf(normal);
    const vec2 from = other.at - body.at + other.corners[facing];
    const vec2 span = other.corners[other.after(facing)] - other.corners[facing];
    const float length = std::min(glm::dot(span, along), -1e-6F);
    for (const std::size_t end : {side, body.after(side)}) {
      const vec2 point = from + span * std::clamp(glm::dot(body.corners[end] - from, along) / length, 0.0F, 1.0F);
      if (const float gap = glm::dot(point - body.corners[side], normal); gap <= margin)
        add(body, other, point, normal, gap);
    }
  }

  float seconds_;
  std::vector<PlanarContact> all_;
};

}  // namespace

void Floes::collide(float seconds, std::span<FloeObstacle> obstacles) {
  /// A skin of water moves with a floe, and keeps the thinnest from being much lighter than their neighbours.
  constexpr float kCarriedWater = 0.02F;
  std::vector<PlanarBody> bodies;
  bodies.reserve(floes_.size() + obstacles.size());
  float furthest = 0;
  for (const Floe& floe : floes_) {
    PlanarBody& body = bodies.emplace_back(floe, seconds);
    body.lightness = 1 / (1000 * floe.area * (kIceDensity * floe.thickness + kCarriedWater));
    body.agility = body.lightness * 3 / (floe.radius * floe.radius);
    furthest = std::max(furthest, body.reach);
  }
  PlanarContacts contacts(seconds);
  PlanarBody land;
  for (std::size_t i = 0; i < floes_.size(); ++i) {
    PlanarBody& body = bodies[i];
    for (std::size_t k = i + 1; k < floes_.size() && bodies[k].at.x < body.at.x + body.reach + furthest; ++k)
      contacts.meet(body, bodies[k]);
  }
  for (const FloeObstacle& obstacle : obstacles) {
    PlanarBody& body = bodies.emplace_back(obstacle, seconds);
    body.lightness = obstacle.mass > 0 ? 1 / obstacle.mass : 0;
    for (const Floe& floe : around(body.at, body.reach)) contacts.meet(body, bodies[&floe - floes_.data()]);
  }
  // The shore comes last, so that it has the last word.
  for (std::size_t i = 0; i < floes_.size(); ++i) {
    for (const Floe::Wall& wall : std::span(floes_[i].walls).first(floes_[i].wallCount)) {
      const vec2 arm = turnedBy(wall.local, unitAt(floes_[i].angle));
      contacts.add(bodies[i], land, arm, -wall.normal, glm::dot(floes_[i].at - wall.point + arm, wall.normal));
    }
  }
  contacts.solve();
  for (std::size_t i = 0; i < floes_.size(); ++i) {
    floes_[i].velocity = bodies[i].velocity;
    floes_[i].spin = bodies[i].spin;
  }
  for (std::size_t i = 0; i < obstacles.size(); ++i)
    obstacles[i].shove = bodies[floes_.size() + i].velocity - obstacles[i].velocity;
}

}  // namespace thaw::water
