#pragma once

#include "world/physics/solids.hpp"

namespace thaw::scene {

/// What floors and walls need to know of an object that meets them.
struct Figure {
  std::uint32_t id = 0;
  physics::Role role = physics::Role::Loose;
  float height = 0;
  float radius = 0;            ///< Of the upright capsules that stand for it.
  vec2 reach{0};               ///< From its middle to the capsule at one end, if it is long.
  float step = 0;              ///< The highest ledge that it climbs.
  float press = 0;             ///< How far it sinks into the snow, 0 to 1.
  std::optional<float> draft;  ///< How deep it floats, in metres, if it floats.
  float heaviestPush = 0;      ///< The most kilograms that it can push.
  bool isBedded = false;       ///< It was there before the scene's first drifts, which lie round it.
  bool standsOnIce = false;    ///< Ice is a floor for it, unless it is in the water.
  bool inWater = false;
  float weight = 0;  ///< The kilograms that it puts on ice.
  bool onPath = false;
  bool passesScenery = false;  ///< Only firm solids stop it.
  bool climbsAnyTerrain = false;

  [[nodiscard]] bool isScenery() const { return role != physics::Role::Loose && role != physics::Role::Driven; }
  /// It treads on whatever is lower than this, however light.
  [[nodiscard]] float ankle() const { return step / 3; }
  /// Whether it pushes `solid` aside, with its feet at `base`, rather than climbing it.
  [[nodiscard]] bool pushes(const physics::Solid& solid, float base) const {
    return solid.role == physics::Role::Loose && solid.mass < heaviestPush && solid.bounds().max.y > base + ankle();
  }
  /// The highest that `solid` may be for the figure to step onto it. On a path, even a small thing mounts a deck.
  [[nodiscard]] float stepOnto(const physics::Solid& solid) const {
    return onPath && !solid.isFirm() ? std::max(step, kHighestDeck) : step;
  }

  static constexpr float kHighestDeck = 0.6F;
};

}  // namespace thaw::scene
