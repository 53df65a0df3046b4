#include <span>

#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {

void pebbles(Mesh& mesh, Random& random) {
  constexpr std::array kSizes{0.26F, 0.17F, 0.13F, 0.1F, 0.08F, 0.07F};
  float heading = random.around(kPi);
  for (const float size : kSizes) {
    heading += random.between(1.7F, 2.9F);
    const Color color = glm::mix(kStone * 1.15F, rgb(0xc2a47c), random.between(0, 1));
    cobble(size * vec3(1.3F, 0.9F, 1), size > 0.15F ? 9 : 6, color, random)
        .turnY(heading)
        .move(atHeight(headingVector(heading) * (kSizes[0] - size) * random.between(3, 4.2F), 0.1F * size))
        .addTo(mesh);
  }
}

void pondWeed(Mesh& mesh, Random& random) {
  for (int blade = 0; blade < 9; ++blade) {
    const float heading = 2.4F * static_cast<float>(blade) + random.around(0.5F);
    const float height = random.between(0.45F, 0.85F) - 0.025F * static_cast<float>(blade);
    const float phase = random.around(kPi);
    const Color green = varied(glm::mix(rgb(0x3f8f45), rgb(0x9cb545), random.between(0, 1)), random);
    std::vector<Turning> outline{{0, -0.15F}};
    for (const float up : {0.15F, 0.4F, 0.62F, 0.84F}) outline.push_back({0.015F + 0.11F * up * (1 - up), up * height});
    outline.push_back({0, height});
    lathe(outline, 3)
        .shade([&](vec3 p, Color) { return green * (0.6F + 0.55F * p.y / height); })
        .warp([&](vec3 p) {
          const float bow = 0.03F + (0.1F + 0.06F * static_cast<float>(blade)) * p.y;
          return vec3(p.x + 0.035F * std::sin(9 * p.y + phase), p.y,
                      0.35F * p.z + bow + 0.03F * std::cos(8 * p.y + phase));
        })
        .turnY(heading)
        .crease(kPi)
        .bare()
        .addTo(mesh);
  }
}

void driftwood(Mesh& mesh, Random& random) {
  const Color wood = varied(kWeathered * 0.75F, random);
  const auto limb = [&](std::vector<Knot> path, int sides) {
    for (Knot& knot : std::span(path).subspan(1)) knot.at += jitter(random, vec3(0.04F));
    tube(path, sides).paint(wood).crease(1.3F).addTo(mesh);
  };
  limb({{{-1.1F, -0.04F, 0}, 0.13F},
        {{-0.55F, 0.12F, 0.08F}, 0.115F},
        {{0, 0.17F, -0.04F}, 0.095F},
        {{0.55F, 0.1F, 0.06F}, 0.07F},
        {{1.15F, 0.14F, 0.24F}, 0.035F}},
       7);
  limb({{{-0.5F, 0.12F, 0.08F}, 0.06F}, {{-0.32F, 0.36F, 0.2F}, 0.045F}, {{-0.02F, 0.55F, 0.24F}, 0.018F}}, 5);
  limb({{{0.05F, 0.16F, -0.03F}, 0.055F}, {{0.42F, 0.24F, -0.3F}, 0.04F}, {{0.85F, 0.42F, -0.42F}, 0.014F}}, 5);
  limb({{{0.5F, 0.1F, 0.05F}, 0.04F}, {{0.66F, 0.34F, 0.16F}, 0.015F}}, 5);
}

void tiles(Mesh& mesh, Random& random) {
  constexpr int kAcross = 20;
  constexpr float kSide = 0.5F;
  // A pale slab shows between the dark tiles, which stand 4 mm proud of it.
  block({kAcross * kSide, 0.12F, kAcross * kSide}).paint(rgb(0xf6efdc)).bare().addTo(mesh);
  for (int row = 0; row < kAcross; ++row) {
    for (int column = 1 - row % 2; column < kAcross; column += 2) {
      const vec2 middle = (vec2(column, row) - (kAcross - 1) / 2.0F) * kSide;
      block({0.99F * kSide, 0.02F, 0.99F * kSide})
          .paint(varied(rgb(0x5f9fb8), random, 0.05F))
          .move(atHeight(middle, 0.054F))
          .bare()
          .addTo(mesh);
    }
  }
}

}  // namespace thaw::scene::kit
