#pragma once

#include "world/motion/floors.hpp"

namespace thaw::scene {

/// A kinematic character controller: it moves a figure over the floors, and slides it along what is in its way.
class Controller {
 public:
  /// A solid that the figure has run into.
  struct Bump {
    const physics::Solid* solid;  ///< Null for the terrain.
    vec3 point;
    vec2 normal;  ///< Away from the solid.
  };
  struct Slide {
    vec2 at;
    float base;
    std::optional<Bump> wall;  ///< What stood most squarely in its way.
    std::vector<Bump> loose;   ///< One for each loose solid that it met.
  };

  Controller(const Scene& scene, const Figure& figure, const Floors& floors)
      : solids_(scene.solids()), scene_(scene), figure_(figure), floors_(floors) {}

  /// Moves a figure whose feet are at the height `base` as far from `from` towards `to` as it can go.
  [[nodiscard]] Slide slide(vec2 from, vec2 to, float base, bool airborne) const;

 private:
  [[nodiscard]] std::vector<physics::Overlap> overlapsAt(vec2 at, float base) const;
  [[nodiscard]] bool isStoppedBy(const physics::Solid& solid) const;
  /// The place near `at` that is clear of walls. If there is none, it is the slide's present place.
  vec2 pushOut(vec2 at, Slide& slide) const;
  static void noteWall(const Bump& wall, vec2 move, Slide& slide);
  [[nodiscard]] bool isTooSteep(vec2 at, const Footing& footing, float base) const;

  const physics::Solids& solids_;
  const Scene& scene_;
  const Figure& figure_;
  const Floors& floors_;
};

}  // namespace thaw::scene
