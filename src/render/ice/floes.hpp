#pragma once

#include <map>

#include "render/ice/constants.hpp"
#include "render/scene_state.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// Draws the floes as slabs, before the water, so that what is under the surface is seen through it.
class Floes {
 public:
  /// What the frame has drawn so far.
  struct Backdrop {
    const gl::Texture& color;
    const gl::Texture& depth;
    const std::map<float, gl::Texture>& reflections;  ///< By the level of the water.
    const gl::Inputs& inputs;                         ///< The noise and the sun's shadow.
  };

  Floes();

  /// `view` is the global one.
  void draw(gl::Device& device, const SceneState& world, const View& view, const Backdrop& backdrop);
  /// Takes the water off the dry parts of those that draw() drew. See render/water/mesh.frag.
  void wipeWater(gl::Device& device, const gl::Texture& surfaceDepth);

 private:
  /// The inputs of render/ice/floe.vert.
  struct Record {
    std::array<vec2, kFloeCorners> corners;
    vec4 middleAndAngle;
    vec4 slopeAndOrigin;
    vec4 thicknessAgeCountAndThaw;
    vec4 level;
  };

  gl::Buffer records_{"floes"};
  gl::Buffer indices_{"floe indices"};
  gl::VertexArray array_;
  std::size_t drawn_ = 0;
  gl::Texture color_;  ///< These two are copies of the picture, which is seen through a floe.
  gl::Texture depth_;
};

}  // namespace thaw::render
