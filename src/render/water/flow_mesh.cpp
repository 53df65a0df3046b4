#include "render/water/flow_mesh.hpp"

#include <algorithm>

#include "render/texels.hpp"
#include "render/water/constants.hpp"
#include "render/water/screen_bounds.hpp"

namespace thaw::render {

std::vector<FlowInView> flowInView(const water::FlowTextures& flow, const View& view, std::span<const int> basins,
                                   std::size_t fallback, float lift) {
  std::vector<FlowInView> lists(basins.size());
  for (const water::FlowTextures::Block& block : flow.blocks()) {
    const float pixel = glm::distance(block.bounds.centre(), view.eye()) / view.focalPixels();
    const vec3 margin(0, lift + kWetBandHeight + 2 * kFlowLiftPixels * pixel, 0);
    const Box bounds{block.bounds.min - margin, block.bounds.max + margin};
    if (!view.sees(bounds)) continue;
    const auto host = std::ranges::find(basins, block.basin);
    FlowInView& list = lists[host != basins.end() ? host - basins.begin() : fallback];
    list.moves |= block.moves;
    if (!block.own) continue;
    list.blocks.emplace_back(xz(bounds.min), block.texel);
    list.clip.add(clipBoundsOf(view, bounds));
  }
  return lists;
}

FlowMesh::FlowMesh() {
  constexpr std::uint32_t kSide = water::kFlowBlockSide;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t cell = 0; cell < kSide * kSide; ++cell) {
    const std::uint32_t first = cell + cell / kSide;
    const std::uint32_t next = first + kSide + 1;
    indices.insert(indices.end(), {first, next, first + 1, first + 1, next, next + 1});
  }
  indices_.upload(indices);
  array_.attachIndices(indices_);
  array_.attachInstances(0, blocks_, sizeof(vec4), 0);
}

void FlowMesh::draw(gl::Pass& pass, const FlowInView& flow, ivec2 size) {
  if (flow.blocks.empty()) return;
  blocks_.upload(flow.blocks);
  pass.setState({.depth = gl::Depth::Write, .cull = gl::Cull::Back})
      .setScissor(texelsOf(flow.clip, size))
      .use({"render/water/flow_mesh.vert", "render/water/flow_mesh.frag"})
      .drawIndexed(array_, 0, indices_.bytes() / sizeof(std::uint32_t), flow.blocks.size());
}

}  // namespace thaw::render
