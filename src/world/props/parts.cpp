#include "world/props/parts.hpp"

#include <algorithm>

namespace thaw::scene::kit {

Solid sawnLog(vec3 from, vec3 to, float radius, Color color, Random& random, bool bark) {
  const Color side = varied(color, random, 0.13F);
  const Color pale = varied(kCutWood * vec3(0.97F, 1, 1.08F), random, 0.11F);
  const Color end = bark ? pale : glm::mix(pale, side, 0.12F);
  const Color heart = pale * vec3(0.8F, 0.76F, 0.72F);
  const float taper = 1 + random.around(0.07F);
  const float length = glm::distance(from, to);
  std::vector<Turning> profile{{0, 0, end}, {radius * taper, 0, side}, {radius / taper, length, end}, {0, length}};
  if (bark) {
    profile.insert(profile.begin() + 1, {radius * taper * 0.86F, 0, side});
    profile.insert(profile.end() - 1, {radius / taper * 0.86F, length, end});
    profile[3].color = side;
  }
  return lathe(profile, 10)
      .shade([&](vec3 p, Color wood) { return xz(p) == vec2(0) ? heart : wood; })
      .turnY(random.around(kPi))
      .aim(from, to)
      .crease(0.75F);
}

Solid stake(vec3 foot, vec3 top, float radius, Color color) {
  const float length = glm::distance(foot, top);
  return lathe({{radius * 1.08F, 0, color},
                {radius, length - radius * 0.42F, glm::mix(color, kCutWood, 0.6F)},
                {0, length}},
               radius > 0.09F ? 10 : 7)
      .shade([&](vec3 p, Color wood) { return p.y == 0 ? wood * 0.7F : wood; })
      .aim(foot, top);
}

Solid stone(int sides, Random& random) {
  // The planes of its facets spiral round it, so that no side is left open.
  constexpr int kFacets = 15;
  std::array<std::pair<vec3, Color>, kFacets> facets{};
  const float start = random.around(kPi);
  for (int facet = 0; facet < kFacets; ++facet) {
    const float y = 1 - share(2 * facet + 1, kFacets);
    const vec2 out = headingVector(start + 2.4F * static_cast<float>(facet)) * std::sqrt(1 - y * y);
    const vec3 normal = glm::normalize(atHeight(out, y) + jitter(random, vec3(0.22F)));
    facets[facet] = {normal / random.between(0.74F, 0.98F), varied(Color(1), random, 0.14F)};
  }
  // A smooth maximum over the planes wears the edges round, most of all on top. Returns the tone and the radius.
  const auto towards = [&](vec3 direction) {
    const float keenness = 24 - 14 * direction.y;
    vec4 sum(0);
    for (const auto& [plane, tone] : facets)
      sum += vec4(tone, 1) * std::pow(std::max(glm::dot(direction, plane), 0.05F), keenness);
    return vec4(vec3(sum) / sum.w, std::pow(sum.w, -1 / keenness));
  };

  const int stacks = 1 + sides / 3;
  std::vector<Turning> profile;
  for (int stack = stacks; stack >= 0; --stack) {
    const vec2 p = headingVector(2.3F * share(stack, stacks));
    profile.push_back({p.x, p.y});
  }
  return lathe(profile, sides)
      .shade([&](vec3 p, Color) { return vec3(towards(p)); })
      .warp([&](vec3 p) { return p * towards(p).w * vec3(1, 1 - 0.27F * std::max(p.y, 0.0F), 1); })
      .crease(1.1F);
}

Solid cobble(vec3 size, int sides, Color color, Random& random) {
  const Color own = varied(color, random, 0.12F);
  return stone(sides, random).shade([&](vec3 p, Color tone) { return own * tone * (0.92F + 0.16F * p.y); }).scale(size);
}

Solid collar(float radius, float thickness, Color color) {
  return lathe({{radius - thickness, 0, color},
                {radius + thickness * 0.2F, -thickness},
                {radius + thickness, 0},
                {radius + thickness * 0.2F, thickness}},
               9, Ends::Joined)
      .crease(1.7F);
}

void addHangingLamp(Mesh& mesh, vec3 flame, float size) {
  const auto add = [&](Solid solid) { solid.scale(vec3(size)).move(flame).addTo(mesh); };
  add(lathe({{0.105F, -0.13F, kFlame}, {0.125F, -0.02F}, {0.15F, 0.12F}}, 4)
          .shade([](vec3 p, Color color) { return std::abs(p.y) < 0.1F ? rgb(0xffd458) : color; })
          .glow(2.2F)
          .bare());
  add(lathe({{0.03F, -0.2F, kIron}, {0.135F, -0.155F}, {0.135F, -0.125F}}, 4).bare());
  add(lathe({{0.21F, 0.11F, kIron}, {0.21F, 0.135F}, {0.08F, 0.21F}, {0.035F, 0.28F}}, 4));
  add(collar(0.035F, 0.01F, kIron).turnX(kPi / 2).move({0, 0.305F, 0}).bare());
  for (const vec2 corner : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
    add(beam(atHeight(corner * 0.076F, -0.13F), atHeight(corner * 0.108F, 0.12F), vec2(0.02F)).paint(kIron).bare());
  }
}

}  // namespace thaw::scene::kit
