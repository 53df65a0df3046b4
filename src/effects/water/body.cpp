#include "effects/water/body.hpp"

#include <algorithm>
#include <array>

#include "world/scene/weather.hpp"

namespace thaw::water {

Wind::Wind(const params::Values& values, const Params& params, double time) : seconds(static_cast<float>(time)) {
  const scene::Weather weather{values};
  const float force = params.windWaves * weather.windSpeed / (weather.windSpeed + 6);
  direction = headingVector(glm::radians(weather.windDirection));
  swell = 0.035F * force;
  ripples = 0.1F * force;
  rain = std::max(weather.rain, 0.5F * weather.snowfall);
  dropStrength = weather.rain > 0 ? 1 : 0.45F;
}

const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box) {
  for (const scene::WaterBody& body : scene.water()) {
    const vec2 gap = glm::abs(xz(box.centre()) - body.centre) - xz(box.size()) / 2.0F - extentOf(body);
    if (gap.x < 0 && gap.y < 0 && box.max.y > body.level) return &body;
  }
  return nullptr;
}

void publishBody(gl::Device& device, const scene::Scene& scene, const scene::WaterBody& body, float lift) {
  const std::array<vec4, 2> block{vec4(body.centre, extentOf(body)),
                                  vec4(body.level, lift, body.open, scene.terrain().exists())};
  device.publishBlock("WaterBody", block);
}

}  // namespace thaw::water
