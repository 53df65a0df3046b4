#include "render/water/mesh.hpp"

namespace thaw::render {

void WaterMesh::fitGrid(int cells) {
  if (std::exchange(cells_, cells) == cells) return;
  // The cells come in strips a few wide, so that vertices are reused while the GPU still has them.
  constexpr std::uint32_t kStrip = 12;
  const auto side = static_cast<std::uint32_t>(cells);
  std::vector<std::uint32_t> indices;
  for (std::uint32_t strip = 0; strip < side; strip += kStrip) {
    for (std::uint32_t z = 0; z < side; ++z) {
      for (std::uint32_t x = strip; x < std::min(strip + kStrip, side); ++x) {
        const std::uint32_t first = z * (side + 1) + x;
        const std::uint32_t next = first + side + 1;
        indices.insert(indices.end(), {first, next, first + 1, first + 1, next, next + 1});
      }
    }
  }
  indices_.upload(indices);
  grid_.attachIndices(indices_);
}

const gl::Texture& WaterMesh::draw(const scene::Scene& scene, const View& view, const scene::WaterBody& body,
                                   const Outline& outline, const ScreenBounds& bounds, int cells,
                                   const FlowInView& flow, const gl::Inputs& inputs, const gl::Texture& depth) {
  fitGrid(cells);
  if (surfaceDepth_.size() != view.size()) {
    surfaceDepth_ = {"water surface depth", view.size(), gl::Format::R32F, gl::Filter::Point};
    surfaceDepth_.fill(vec4(0));
  }
  // Only the sides that will be shaded may be drawn, since it is shading that wipes them.
  const gl::Cull cull = !bounds.below ? gl::Cull::Back : !bounds.above ? gl::Cull::Front : gl::Cull::None;
  gl::Pass pass(device_, "water mesh", {&surfaceDepth_, &depth});
  flow_.draw(pass.read(inputs), flow, view.size());
  if (bounds.area() == 0) return surfaceDepth_;
  pass.setState({.depth = gl::Depth::Write, .cull = cull})
      .setScissor(bounds.pixels)
      .use({"render/water/mesh.vert", "render/water/mesh.frag"}, {{"LAKE", body.lake != nullptr}})
      .set("uCells", cells_)
      .set("uBounds", vec4(xz(outline.bounds.min), xz(outline.bounds.max)))
      .drawIndexed(grid_, 0, indices_.bytes() / sizeof(std::uint32_t));
  dryHulls_.wipe(pass, scene, view, body);
  return surfaceDepth_;
}

}  // namespace thaw::render
