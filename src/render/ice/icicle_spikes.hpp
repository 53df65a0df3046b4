#pragma once

#include "gl/pass.hpp"
#include "render/view.hpp"

namespace thaw::water {
class Icicles;
}

namespace thaw::render {

/// Draws each icicle of a brink as a cluster of solid spikes, over a mound of frozen drips.
class IcicleSpikes {
 public:
  /// The inputs of render/ice/icicle.vert.
  struct Spike {
    vec4 rootAndRadius;
    vec4 tipAndPhase;
    vec4 anchor;
  };

  IcicleSpikes();

  /// `view` is the global one. `surroundings` holds the shadow map and the noise texture.
  void draw(gl::Device& device, const gl::Target& target, const water::Icicles& icicles, const View& view,
            const gl::Inputs& surroundings);

 private:
  gl::Buffer spikes_{"icicles"};
  gl::Buffer indices_{"icicle indices"};
  gl::VertexArray array_;
};

}  // namespace thaw::render
