#pragma once

#include "effects/water/flow/textures.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// The blocks of the current that are drawn with one body of water.
struct FlowInView {
  std::vector<vec4> blocks;  ///< Those with water of their own: see render/water/flow_mesh.vert.
  Box clip;                  ///< Holds them, in clip space.
  bool moves = false;        ///< Some block in view has a current, though it may be a body's.

  [[nodiscard]] bool empty() const { return blocks.empty() && !moves; }
};

/// Sorts the blocks in view into one list for each of `basins`. The list at `fallback` also takes the blocks that lie
/// beside none of them. The surface stays within `lift` of the blocks' levels.
std::vector<FlowInView> flowInView(const water::FlowTextures& flow, const View& view, std::span<const int> basins,
                                   std::size_t fallback, float lift);

/// The surface of streams and puddles: a grid through the middles of the flow's cells. Like a body's, it records only
/// how far away the surface is.
class FlowMesh {
 public:
  FlowMesh();

  /// `pass` has the target of WaterMesh::draw(), and reads the flow's textures, the interaction and the wind.
  void draw(gl::Pass& pass, const FlowInView& flow, ivec2 size);

 private:
  gl::Buffer indices_{"flow grid"};
  gl::Buffer blocks_{"flow blocks"};
  gl::VertexArray array_;
};

}  // namespace thaw::render
