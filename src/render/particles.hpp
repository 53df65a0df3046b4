#pragma once

#include "base/noise.hpp"
#include "render/scene_state.hpp"
#include "render/view.hpp"
#include "world/scene/selection.hpp"

namespace thaw::render {

/// What is in the air: spray and droplets that were thrown, smoke, and the flakes and rain of the weather.
/// Each one's place is a formula of the time, so they need no stepping.
class Particles {
 public:
  /// `spray` scales the number of grains of snow.
  void add(const std::vector<scene::Burst>& bursts, double seconds, float spray);
  /// `surroundings` holds the shadow map, the roofs' height maps and the noise texture.
  void draw(gl::Device& device, const gl::Target& target, const SceneState& world, const gl::Inputs& surroundings);

 private:
  struct Thrown {
    vec4 startAndTime;
    vec4 velocityAndSize;  ///< A droplet's size is negative.
  };

  std::vector<Thrown> thrown_;
  scene::Selection smoking_{[](const scene::Object& object) { return object.shape->chimney.has_value(); }};
  gl::Quads<Thrown> quads_{"particles"};
  gl::VertexArray noInputs_;
  Random random_{1};
};

}  // namespace thaw::render
