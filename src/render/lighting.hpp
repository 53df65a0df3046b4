#pragma once

#include "gl/device.hpp"
#include "render/scene_state.hpp"
#include "world/scene/selection.hpp"

namespace thaw::render {

/// Works out the light of the sun, the sky and the lamps, for common/light.glsl.
class Lighting {
 public:
  /// Sets the device's global light block, with the lamps nearest to `eye`. Returns the direction of the sun or the
  /// moon.
  vec3 makeCurrent(gl::Device& device, const SceneState& world, vec3 eye);

 private:
  std::vector<scene::Lamp> lampsByDistance(const scene::Scene& scene, vec3 eye);

  scene::Selection lit_{[](const scene::Object& object) { return !object.shape->lamps.empty(); }};
};

}  // namespace thaw::render
