#pragma once

#include "render/ice/floes.hpp"
#include "render/ice/marks.hpp"
#include "render/tiles.hpp"

namespace thaw::render {

/// Draws ice in a frame. Fixed ice has no mesh of its own: it takes the pixels of the water's surface that it covers.
class IceSurface {
 public:
  /// The state of one body's ice as a whole.
  struct Condition {
    float thaw;  ///< See thawOf().
    float thickness;
  };
  /// One side of the water that is about to be shaded.
  struct Side {
    const gl::Inputs& inputs;  ///< All that the water's own material reads, and the IceMap's.
    gl::Options options;
    gl::Rect pixels;
    vec4 bodyPixels;  ///< See render/water/stream.glsl.
    const gl::Texture& surfaceDepth;
    bool mirrored;
    bool below;
    Condition condition;
  };

  /// Draws the floes, and readies the cracks and scratches. Call it once a frame, before the water.
  void begin(gl::Device& device, const SceneState& world, const View& view, const Floes::Backdrop& backdrop);
  /// Call it after each mesh of water that is seen from above alone.
  void wipeWaterOffFloes(gl::Device& device, const gl::Texture& surfaceDepth) {
    floes_.wipeWater(device, surfaceDepth);
  }
  /// Shades the ice aside, while the picture still shows the bed, and wipes away the water that it hides.
  void shade(gl::Device& device, const Side& side);
  /// Lays that over the picture, once the rest of the water is in it.
  void put(gl::Device& device, const gl::Texture& color);

 private:
  Floes floes_;
  IceMarks marks_;
  const gl::Texture* mask_ = nullptr;  ///< Of the marks, for this frame.
  Tiles tiles_{"ice tiles"};
  gl::Texture gathered_;
  gl::Texture shaded_;
};

}  // namespace thaw::render
