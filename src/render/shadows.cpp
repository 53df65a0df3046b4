#include "render/shadows.hpp"

#include <algorithm>

namespace thaw::render {

void Shadows::draw(gl::Device& device, const stage::View& view, vec3 sunDirection, float nearest,
                   stage::Quality quality, const Casters& casters) {
  // A larger picture gets a larger map.
  const int most = quality == stage::Quality::High ? 2048 : quality == stage::Quality::Medium ? 1024 : 512;
  const int side = std::min(view.size().y > 1200 ? 2048 : view.size().y > 600 ? 1536 : 1024, most);
  gl::fit(map_, "shadow map", {side * kCascades, side}, gl::Format::Depth32F, gl::Filter::ShadowCompare);

  constexpr float kDepthRange = 4096;
  const mat3 axes = scene::Camera{sunDirection, vec3(0)}.axes();
  mat4 sunFromWorld(glm::transpose(mat3(axes[0], axes[1], axes[2] / kDepthRange)));
  sunFromWorld[3].z = 0.5F;
  struct {
    mat4 sunFromWorld;
    std::array<vec4, kCascades> cascades;
    vec4 texel;
  } block{sunFromWorld, {}, vec4(1 / static_cast<float>(side))};

  gl::Pass pass(device, "shadows", {.depth = &map_, .clearDepth = true});
  // Sizes change in octaves, and only when the camera climbs or zooms out.
  const float finest = std::exp2(std::ceil(std::log2(std::clamp(nearest, 1.5F, 256.0F))));
  const std::array<float, kCascades> reaches{finest, std::max(3.0F * finest, 12.0F), std::max(8 * finest, 72.0F)};
  for (int cascade = 0; cascade < kCascades; ++cascade) {
    const float reach = reaches[cascade];
    const float texel = 2 * reach / static_cast<float>(side);
    const vec3 focus = view.eye() + view.forward() * (0.6F * reach + (cascade == 0 ? 0.6F : 0.3F) * nearest);
    const vec2 centre = glm::round(vec2(transformPoint(sunFromWorld, focus)) / texel) * texel;
    block.cascades[cascade] = {centre, 1 / reach, texel};
    if (!casters) continue;
    mat4 crop(1 / reach);
    crop[2].z = 1;
    crop[3] = {-centre / reach, 0, 1};
    const stage::View sunView = view.through(crop * sunFromWorld);
    sunView.publish(device);
    casters(pass.setViewport({{cascade * side, 0}, ivec2(side)}), sunView, cascade, texel);
  }
  device.publishBlock("Shadow", block);
  device.publish("uShadowMap", map_);
}

}  // namespace thaw::render
