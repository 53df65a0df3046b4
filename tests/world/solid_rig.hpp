#pragma once

#include "base/noise.hpp"
#include "support/catch.hpp"
#include "world/scene/scene.hpp"

namespace thaw::test {

/// A fixed box between two corners.
inline scene::ObjectSpec wall(vec3 min, vec3 max) {
  return {.shape = "box", .size = max - min, .position = (min + max) / 2.0F, .fixed = true};
}

/// A box of a level.
inline scene::ObjectSpec slab(vec3 min, vec3 max) {
  return {.shape = "box", .size = max - min, .position = (min + max) / 2.0F, .ground = true};
}

/// A fixed ramp, 20 m long, that rises along +X from the origin.
inline scene::ObjectSpec ramp(float degrees) {
  const vec2 along(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
  const vec2 centre = 9.0F * along + 0.5F * vec2(along.y, -along.x);
  return {
      .shape = "box", .size = vec3(20, 1, 20), .position = vec3(centre, 0), .rotation = {0, 0, degrees}, .fixed = true};
}

/// A scene that runs without OpenGL. By default it has flat ground at y = 0, and no snow to sink into.
struct Yard {
  explicit Yard(const scene::Description& description) : world(description) {}
  explicit Yard(std::vector<scene::ObjectSpec> objects) : world({.objects = std::move(objects)}) {}

  void run(float seconds) {
    for (int i = 0; i < std::lround(seconds * 60); ++i) world.step(1 / 60.0F, contacts);
  }
  [[nodiscard]] const scene::Object& object(std::uint32_t id) const { return *world.find(id); }
  [[nodiscard]] vec3 centre(std::uint32_t id) const { return object(id).bounds().centre(); }
  /// The origin of its mesh, which for a built-in shape is the middle of its underside.
  [[nodiscard]] vec3 foot(std::uint32_t id) const { return object(id).transform[3]; }

  scene::Scene world;
  scene::Contacts contacts;
};

}  // namespace thaw::test
