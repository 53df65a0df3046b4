#pragma once

#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

/// Metres, seconds and radians; Y is up. A vec2 on the ground is world (X, Z).
namespace thaw {

using glm::ivec2;
using glm::ivec4;
using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float kPi = 3.14159265358979F;

#include "common/constants.glsl"

inline vec2 xz(vec3 p) { return {p.x, p.z}; }
inline vec3 atHeight(vec2 p, float y) { return {p.x, y, p.y}; }
inline vec3 transformPoint(const mat4& m, vec3 p) { return vec3(m * vec4(p, 1)); }

/// How much a transform stretches each of its axes.
inline vec3 axisScales(const mat4& m) { return {glm::length(m[0]), glm::length(m[1]), glm::length(m[2])}; }

/// A heading is a turn about +Y. Heading 0 faces +Z, as meshes do; a quarter turn faces +X.
inline vec2 headingVector(float heading) { return {std::sin(heading), std::cos(heading)}; }
inline float headingOf(vec2 direction) { return std::atan2(direction.x, direction.y); }

inline vec3 linearFromSrgb(vec3 c) {
  return glm::mix(glm::pow((c + 0.055F) / 1.055F, vec3(2.4F)), c / 12.92F, glm::lessThan(c, vec3(0.04045F)));
}

/// An axis-aligned box, empty until something is added.
struct Box {
  vec3 min{1e30F};
  vec3 max{-1e30F};

  void add(vec3 p) {
    min = glm::min(min, p);
    max = glm::max(max, p);
  }
  void add(const Box& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] vec3 centre() const { return (min + max) * 0.5F; }
  [[nodiscard]] vec3 size() const { return max - min; }
  [[nodiscard]] Box transformed(const mat4& m) const {
    const vec3 middle = transformPoint(m, centre());
    const vec3 half = mat3(glm::abs(vec3(m[0])), glm::abs(vec3(m[1])), glm::abs(vec3(m[2]))) * size() * 0.5F;
    return {middle - half, middle + half};
  }
};

inline bool overlap(const Box& a, const Box& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

/// A rectangle of the ground.
struct Region {
  vec2 min;
  vec2 max;
};

/// To the nearest of so many `steps` to a unit, which keeps saved scenes short.
template <class T>
T rounded(T value, float steps) {
  return glm::round(value * steps) / steps;
}

}  // namespace thaw
