#include "render/ice/stilled_water.hpp"

#include "world/water/ice.hpp"

namespace thaw::render {

const gl::Texture& StilledWater::update(gl::Device& device, const SceneState& world, IceMap& map,
                                        const std::vector<Outline>& outlines, const Step& step) {
  constexpr int kStepsBetweenDraws = 12;
  const scene::Ice& ice = iceOf(world.scene);
  if (ice.empty()) {
    revision_.reset();
    return step.openness;
  }
  stepsSince_ = std::min(stepsSince_ + 1, kStepsBetweenDraws);
  const bool isDue = revision_ != ice.revision() && (stepsSince_ == kStepsBetweenDraws || step.splashed);
  if (revision_ && !step.redrawn && !isDue) return stilled_;
  revision_ = ice.revision();
  stepsSince_ = 0;

  gl::fit(stilled_, "water openness with ice", step.openness.size(), step.openness.format());
  stilled_.copyFrom(step.openness, {{0, 0}, stilled_.size()}, {0, 0});
  BodyBlock block;
  const auto still = [&](const scene::WaterBody& body, const Outline& outline) {
    const gl::Inputs inputs = step.inputs + block.of(world.scene, body, outline) + map.inputs(world, &body, step.eye);
    gl::Pass pass(device, "ice stills water", {&stilled_}, {gl::Blend::Multiply});
    pass.read(inputs).useFullScreen("render/ice/stillness.frag").drawFullScreen();
  };
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    if (IceMap::hasIce(world.scene, &world.scene.water()[i])) still(world.scene.water()[i], outlines[i]);
  }
  return stilled_;
}

}  // namespace thaw::render
