#pragma once

#include "base/noise.hpp"
#include "render/clods.hpp"
#include "render/scene_state.hpp"
#include "render/splash/splashes.hpp"
#include "render/view.hpp"
#include "world/scene/selection.hpp"

namespace thaw::render {

/// What is in the air: spray, splashes and clods that were thrown, smoke, and the weather's flakes, rain and blowing
/// snow. The place of all but the clods is a formula of the time.
class Particles {
 public:
  /// Adds a step's bursts. `spray` scales the number of grains of snow.
  void step(const SceneState& world, const std::vector<scene::Burst>& bursts, float length, float spray);
  /// `surroundings` holds the shadow map, the roofs' height maps and the noise texture.
  void draw(gl::Device& device, const gl::Target& target, const SceneState& world, const gl::Inputs& surroundings);
  Splashes& splashes() { return splashes_; }

 private:
  struct Thrown {
    vec4 startAndTime;
    vec4 velocityAndSize;
    vec4 cloud;  ///< Its x is 1 for a cloud of powder.
  };

  std::vector<Thrown> thrown_;
  Clods clods_;
  Splashes splashes_;
  scene::Selection smoking_{[](const scene::Object& object) { return object.shape->chimney.has_value(); }};
  gl::Quads<Thrown> quads_{"particles"};
  gl::VertexArray noInputs_;
  Random random_{1};
};

}  // namespace thaw::render
