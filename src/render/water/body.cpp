#include "render/water/body.hpp"

#include "world/terrain/ponds.hpp"

namespace thaw::render {

bool isUnder(const scene::WaterBody& body, const Box& box) {
  const vec2 gap = glm::abs(xz(box.centre()) - body.centre) - xz(box.size()) / 2.0F - extentOf(body);
  return (body.open || (gap.x < 0 && gap.y < 0)) && box.max.y > body.level;
}

const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box) {
  const auto distanceTo = [&](const scene::WaterBody& body) {
    return body.open ? 0 : scene::shoreDistance(body, xz(box.centre()));
  };
  const scene::WaterBody* nearest = nullptr;
  for (const scene::WaterBody& body : scene.water()) {
    if (isUnder(body, box) && (nearest == nullptr || distanceTo(body) < distanceTo(*nearest))) nearest = &body;
  }
  return nearest;
}

Outline::Outline(const scene::Terrain& terrain, const scene::WaterBody& body) : banked(terrain.exists() && !body.open) {
  constexpr int kBisections = 12;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kShorePoints;
    const vec2 direction(std::cos(angle), std::sin(angle));
    const auto pointAt = [&](float share) { return body.centre + direction * extentOf(body) * share; };
    float inside = 0;
    float outside = 1 / std::max(std::abs(direction.x), std::abs(direction.y));
    for (int bisection = 0; banked && bisection < kBisections; ++bisection) {
      const float middle = (inside + outside) / 2;
      (scene::withinBank(body, pointAt(middle)) ? inside : outside) = middle;
    }
    shares[i] = outside;
    points[i] = pointAt(outside);
    bounds.add(atHeight(points[i], 0));
  }
}

gl::Inputs BodyBlock::of(const scene::Scene& scene, const scene::WaterBody& body, const Outline& outline, float lift) {
  const std::array<vec4, 2> block{vec4(body.centre, extentOf(body)),
                                  vec4(body.level, lift, body.open, scene.terrain().exists())};
  return {{"WaterBody", body_.uploadBlock(block)}, {"WaterOutline", outline_.uploadBlock(outline.shares)}};
}

}  // namespace thaw::render
