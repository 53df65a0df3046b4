#pragma once

#include "render/water/dry_hulls.hpp"
#include "render/water/flow_mesh.hpp"
#include "render/water/screen_bounds.hpp"

namespace thaw::render {

/// A body's displaced grid, with the streams beside it. It records only how far away the surface is, so that each pixel
/// can then be shaded once. Shading the grid itself would pay several times over for every pixel on the edge of a small
/// triangle.
class WaterMesh {
 public:
  explicit WaterMesh(gl::Device& device) : device_(device) {}

  /// Draws into `depth`, and returns the surface's own depths: see render/water/mesh.frag. They must all be wiped to 0
  /// before the next call. `inputs` holds the body, the flow, the interaction and the wind.
  const gl::Texture& draw(const scene::Scene& scene, const View& view, const scene::WaterBody& body,
                          const Outline& outline, const ScreenBounds& bounds, int cells, const FlowInView& flow,
                          const gl::Inputs& inputs, const gl::Texture& depth);

 private:
  void fitGrid(int cells);

  gl::Device& device_;
  FlowMesh flow_;
  DryHulls dryHulls_;
  gl::Texture surfaceDepth_;
  gl::Buffer indices_{"water grid"};
  gl::VertexArray grid_;
  int cells_ = 0;
};

}  // namespace thaw::render
