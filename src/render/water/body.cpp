#include "render/water/body.hpp"

#include <array>

namespace thaw::render {

const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box) {
  for (const scene::WaterBody& body : scene.water()) {
    const vec2 gap = glm::abs(xz(box.centre()) - body.centre) - xz(box.size()) / 2.0F - extentOf(body);
    if (gap.x < 0 && gap.y < 0 && box.max.y > body.level) return &body;
  }
  return nullptr;
}

gl::Inputs BodyBlock::of(const scene::Scene& scene, const scene::WaterBody& body, float lift) {
  const std::array<vec4, 2> block{vec4(body.centre, extentOf(body)),
                                  vec4(body.level, lift, body.open, scene.terrain().exists())};
  return {{"WaterBody", buffer_.uploadBlock(block)}};
}

}  // namespace thaw::render
