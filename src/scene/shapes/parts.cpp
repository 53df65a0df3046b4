#include "scene/shapes/parts.hpp"

namespace thaw::scene::kit {

Solid sawnLog(vec3 from, vec3 to, float radius, Color color, Random& random) {
  const vec3 along = glm::normalize(to - from);
  const Color side = varied(color, random, 0.13F);
  const Color end = varied(kCutWood, random, 0.08F);
  const float taper = 1 + random.around(0.07F);
  const vec3 middle = glm::mix(from, to, 0.5F) + jitter(random, vec3(radius * 0.1F));
  return tube({{from, radius * taper * 0.8F, end},
               {from + along * radius * 0.12F, radius * taper, side},
               {middle, radius},
               {to - along * radius * 0.12F, radius / taper, end},
               {to, radius / taper * 0.8F}},
              8)
      .crease(0.9F);
}

Solid stake(vec3 foot, vec3 top, float radius, Color color) {
  const float length = glm::distance(foot, top);
  return lathe({{radius * 1.08F, 0, color * 0.75F},
                {radius * 1.04F, length * 0.5F, color},
                {radius, length - radius * 0.4F, glm::mix(color, kCutWood, 0.5F)},
                {radius * 0.7F, length - radius * 0.05F},
                {0, length}},
               7)
      .aim(foot, top);
}

Solid stone(int splits, Random& random) {
  Solid solid = geode(splits);
  solid.turnX(random.around(kPi)).turnY(random.around(kPi));
  // Each plane slices a flat off the ball. They spiral round it, so that no side is left smooth.
  constexpr int kCuts = 15;
  const float start = random.around(kPi);
  for (int cut = 0; cut < kCuts; ++cut) {
    const float y = 1 - share(2 * cut + 1, kCuts);
    const vec2 out = headingVector(start + 2.4F * static_cast<float>(cut)) * std::sqrt(1 - y * y);
    const vec3 normal = glm::normalize(atHeight(out, y) + jitter(random, vec3(0.25F)));
    const float distance = random.between(0.66F, 0.86F);
    solid.warp([&](vec3 p) { return p - normal * 0.95F * std::max(glm::dot(p, normal) - distance, 0.0F); });
  }
  return solid.scale(vec3(1.2F)).crease(0.42F);
}

Solid collar(float radius, float thickness, Color color) {
  return lathe({{radius - thickness, 0, color},
                {radius + thickness * 0.2F, -thickness},
                {radius + thickness, 0},
                {radius + thickness * 0.2F, thickness}},
               9, Ends::Joined)
      .crease(1.7F);
}

void addHangingLamp(io::Mesh& mesh, vec3 flame, float size) {
  const auto add = [&](Solid solid) { solid.scale(vec3(size)).move(flame).addTo(mesh); };
  add(lathe({{0.105F, -0.13F, kFlame}, {0.125F, -0.02F}, {0.15F, 0.12F}}, 4)
          .shade([](vec3 p, Color color) { return std::abs(p.y) < 0.1F ? rgb(0xffdf94) : color; })
          .glow(4));
  add(lathe({{0.03F, -0.2F, kIron}, {0.135F, -0.155F}, {0.135F, -0.125F}}, 4));
  add(lathe({{0.21F, 0.11F, kIron}, {0.21F, 0.135F}, {0.08F, 0.21F}, {0.035F, 0.28F}}, 4));
  add(collar(0.035F, 0.01F, kIron).turnX(kPi / 2).move({0, 0.305F, 0}));
  for (const vec2 corner : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
    add(beam(atHeight(corner * 0.076F, -0.13F), atHeight(corner * 0.108F, 0.12F), vec2(0.02F)).paint(kIron));
  }
}

}  // namespace thaw::scene::kit
