#pragma once

#include "world/motion/figure.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// What an object stands or floats on.
struct Footing {
  enum class Kind : std::uint8_t {
    Terrain,
    Level,  ///< A `ground` mesh.
    Deck,   ///< Any other object.
    Water,
    Ice,
  };
  Kind kind = Kind::Terrain;
  float height = 0;  ///< Of the object's underside, sunk into the snow or the water.
  vec2 slope{0};
  float snow = 0;                         ///< The snow's depth there, as a share of its full depth.
  float surface = 0;                      ///< The height of the untouched snow or the water.
  const physics::Solid* solid = nullptr;  ///< If it is an object. This is valid until the scene is edited.

  [[nodiscard]] bool isObject() const { return kind == Kind::Level || kind == Kind::Deck; }
  /// Whether it is too steep to climb: over 50 degrees.
  [[nodiscard]] bool isSteep() const { return glm::length(slope) > kSteepestSlope; }

  static constexpr float kSteepestSlope = 1.19F;
};

/// Finds one figure's footing, anywhere in a scene.
class Floors {
 public:
  /// `wave` is the water's motion under the figure.
  Floors(const Scene& scene, const Figure& figure, const WaveSample& wave)
      : scene_(scene), figure_(figure), wave_(wave) {}

  /// The terrain, even where it lies under water or under objects.
  [[nodiscard]] Footing terrain(vec2 point) const;
  /// The terrain, or the ice over it, or the water if that is deep enough to float in.
  [[nodiscard]] Footing terrainOrWater(vec2 point) const;
  /// The highest footing at `point` that is no more than a step above `base`.
  [[nodiscard]] Footing under(vec2 point, float base) const;
  /// The first footing below a point, however light the thing that gives it.
  [[nodiscard]] Footing beneath(vec3 point) const;
  /// Like under(), but it bridges a gap that is narrower than the figure, as between planks.
  [[nodiscard]] Footing across(vec2 point, float base) const;
  /// Where the figure is set down when it is given no height: on the lowest floor that has room for it. Scenery is set
  /// down on `ground` meshes, and other things on `fixed` objects too.
  [[nodiscard]] Footing lowest(vec2 point) const;

 private:
  /// The footing, lifted by a `share` of what the snowpack has at `point`.
  [[nodiscard]] Footing onPack(Footing footing, vec2 point, float share) const;
  /// The higher of `footing` and the footing that `hit` gives.
  [[nodiscard]] Footing higher(const Footing& footing, const physics::RayHit& hit) const;

  const Scene& scene_;
  Figure figure_;
  WaveSample wave_;
};

}  // namespace thaw::scene
