#include "render/ice/ice_surface.hpp"

namespace thaw::render {

void IceSurface::begin(gl::Device& device, const SceneState& world, const View& view, const Floes::Backdrop& backdrop) {
  floes_.draw(device, world, view, backdrop);
  mask_ = &marks_.draw(device, world.scene, view.size());
}

void IceSurface::shade(gl::Device& device, const Side& side) {
  gl::fit(shaded_, "shaded ice", side.surfaceDepth.size(), gl::Format::Rgba16F);
  gl::fit(gathered_, "gathered ice", side.surfaceDepth.size(), gl::Format::Rgba16F);
  gl::Pass pass(device, "ice");
  pass.read(side.inputs).read("uSurfaceDepth", side.surfaceDepth).read("uIceMarks", *mask_);
  tiles_.find(pass.use({"render/ice/find.comp"}).set("uSide", side.below ? -1.0F : 1.0F), side.pixels);
  tiles_.shade(pass.write("uColor", gathered_).use({"render/ice/gather.comp"}));
  if (!side.below) pass.write("uSurfaceDepths", side.surfaceDepth);
  pass.read("uGathered", gathered_)
      .write("uColor", shaded_)
      .use({side.below ? "render/ice/below.comp" : "render/ice/above.comp"}, side.options)
      .set("uThaw", side.condition.thaw)
      .set("uSheetThickness", side.condition.thickness)
      .set("uBodyPixels", side.bodyPixels)
      .set("uMirrored", static_cast<int>(side.mirrored));
  tiles_.shade(pass);
}

void IceSurface::put(gl::Device& device, const gl::Texture& color) {
  gl::Pass pass(device, "ice");
  tiles_.shade(pass.read("uShaded", shaded_).write("uColor", color).use({"render/ice/put.comp"}));
}

}  // namespace thaw::render
