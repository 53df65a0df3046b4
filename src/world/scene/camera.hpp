#pragma once

#include "base/math.hpp"

namespace thaw::scene {

struct Ray {
  vec3 origin;
  vec3 direction;  ///< Of unit length.
};

struct Camera {
  vec3 position{0, 3, 6};
  vec3 target{0};
  float fov = 45;  ///< Vertical, in degrees.

  /// Right, up and backward. Looking straight down, +X is right and +Z is down the picture.
  [[nodiscard]] mat3 axes() const {
    const vec3 back = position == target ? vec3(0, 0, 1) : glm::normalize(position - target);
    const vec3 right = glm::length(xz(back)) > 1e-5F ? glm::normalize(vec3(back.z, 0, -back.x)) : vec3(1, 0, 0);
    return {right, glm::cross(back, right), back};
  }

  /// Through `point` of a picture of `size`, measured from its top left in any one unit.
  [[nodiscard]] Ray rayThrough(vec2 point, vec2 size) const {
    const vec2 slope = (2.0F * point - size) / size.y * std::tan(glm::radians(fov) / 2);
    return {position, glm::normalize(axes() * vec3(slope.x, -slope.y, -1))};
  }

  bool operator==(const Camera&) const = default;
};

}  // namespace thaw::scene
