#pragma once

#include <array>

#include "effects/water/ice/polygon.hpp"

namespace thaw::water {

inline constexpr std::size_t kMostFloeCorners = 8;
/// Ice that breaks off beyond so many floes is slush, which counts as water.
inline constexpr std::size_t kMostFloes = 600;

/// A convex slab that slides and turns in the water's surface: a floe, or the hull of something that floats.
struct Slab {
  std::array<vec2, kMostFloeCorners> corners{};  ///< About its centre.
  std::size_t cornerCount = 0;
  float radius = 0;  ///< To its furthest corner.
  vec2 at{0};
  float angle = 0;
  vec2 velocity{0};
  float spin = 0;

  [[nodiscard]] std::span<const vec2> outline() const { return {corners.data(), cornerCount}; }
  [[nodiscard]] vec2 toWorld(vec2 local) const { return at + turnedBy(local, unitAt(angle)); }
  [[nodiscard]] vec2 velocityAt(vec2 point) const { return velocity + leftOf(point - at) * spin; }
  [[nodiscard]] Polygon outlineInWorld() const;
  /// `convex` is about its centre, and has at most kMostFloeCorners.
  void setOutline(std::span<const vec2> convex);
};

/// A piece of ice that floats freely.
struct Floe : Slab {
  std::uint32_t id = 0;
  float thickness = 0;
  float age = 0;   ///< Days.
  vec2 origin{0};  ///< Where it lay, at angle 0, before it broke off.
  float top = 0;   ///< World Y, at its centre.
  vec2 slope{0};

  [[nodiscard]] float topAt(vec2 point) const { return top + glm::dot(slope, point - at); }
  /// The kilograms that would press it level with the water.
  [[nodiscard]] float reserve() const;

  // The rest is the simulation's own.
  /// The shore or the fixed ice, as a line that one point of the outline may not cross.
  struct Wall {
    vec2 local;
    vec2 point;
    vec2 normal;
  };
  static constexpr std::size_t kMostWalls = 4;

  float area = 0;
  float rise = 0;  ///< How fast `top` and `slope` change.
  vec2 tipping{0};
  float load = 0;  ///< Kilograms in this step, and their moment about its centre.
  vec2 loadMoment{0};
  float level = 0;  ///< These are of the water, when it was last sounded.
  float bed = 0;
  vec2 current{0};
  std::array<Wall, kMostWalls> walls{};
  std::size_t wallCount = 0;
  vec2 restingAt{0};  ///< Where it was when the floes were last checked for rest.
};

}  // namespace thaw::water
