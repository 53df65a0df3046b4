#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {
namespace {

/// A round mass of foliage, with two ragged rows of leaves whose tips are paler.
Solid leaves(float radius, Color green, Random& random) {
  constexpr int kPoints = 14;
  std::vector<Ring> rings{{{{0, 0, 0}}}, {}, {}, {}, {}, {{{0, 0.6F, 0}}}};
  for (int i = 0; i < kPoints; ++i) {
    const vec2 out = headingVector(2 * kPi * share(i, kPoints));
    const float leaf = random.between(0.6F, 1.2F);
    const vec2 tips = i % 2 == 0 ? vec2(leaf, 0) : vec2(0, leaf);
    rings[1].points.push_back(atHeight(out * (0.8F + 0.24F * tips.x), -0.22F - 0.26F * tips.x));
    rings[2].points.push_back(atHeight(out * 0.7F, 0.25F));
    rings[3].points.push_back(atHeight(out * (0.84F + 0.22F * tips.y), 0.2F - 0.26F * tips.y));
    rings[4].points.push_back(atHeight(out * 0.56F, 0.58F));
  }
  return loft(rings)
      .shade([&](vec3 p, Color) { return green * (p.y > 0.5F ? 1.0F : 1.3F * glm::length(xz(p)) - 0.2F); })
      .scale(vec3(radius))
      .crease(1.5F)
      .bare();
}

void addBranch(Mesh& mesh, Random& random, vec3 from, vec3 direction, float length, float radius, int forks) {
  const vec3 middle = from + glm::normalize(direction + jitter(random, vec3(0.22F))) * length * 0.5F;
  const vec3 onward = glm::normalize(direction + jitter(random, vec3(0.25F)) + vec3(0, 0.3F, 0));
  const vec3 end = middle + onward * length * 0.5F;
  Solid branch =
      tube({{from - direction * radius, radius, kBark}, {middle, radius * 0.8F}, {end, forks > 0 ? radius * 0.58F : 0}},
           3 + forks);
  // Snow slides off twigs, and off whatever grows steeply.
  if (forks == 0 || end.y - from.y > 0.85F * length) branch.bare();
  branch.crease(2.2F).addTo(mesh);
  if (forks == 0) return;
  const vec3 aside = glm::normalize(glm::cross(onward, jitter(random, vec3(1))));
  const vec3 across = glm::cross(onward, aside);
  addBranch(mesh, random, end, glm::normalize(onward + aside * 0.35F), length * 0.82F, radius * 0.6F, forks - 1);
  addBranch(mesh, random, end, glm::normalize(onward - aside * 0.8F), length * 0.72F, radius * 0.46F, forks - 1);
  addBranch(mesh, random, middle, glm::normalize(onward + across * 1.1F), length * 0.68F, radius * 0.42F, forks - 1);
}

/// A trunk that spreads into roots, up to `top`.
std::vector<Ring> rootedTrunk(float radius, float top, Random& random) {
  constexpr int kSides = 10;
  std::vector<Ring> rings{{{}, kBark * 1.08F}, {}, {}, {}};
  for (int side = 0; side < kSides; ++side) {
    const vec2 out = headingVector(2 * kPi * share(side, kSides)) * radius * random.between(0.94F, 1.06F);
    const float root = side % 2 == 0 ? random.between(0.5F, 1) : 0;
    rings[0].points.push_back(atHeight(out * (1.5F + root), -0.4F));
    rings[1].points.push_back(atHeight(out * (1.15F + 0.55F * root), 0.05F));
    rings[2].points.push_back(atHeight(out * (1.02F + 0.12F * root), 0.24F));
    rings[3].points.push_back(atHeight(out, top));
  }
  return rings;
}

/// Shades stone that is `height` tall: warmer towards the top, and with moss in patches near the ground.
std::function<Color(vec3, Color)> weathering(Random& random, float height) {
  const Color grey = varied(kStone, random, 0.08F);
  const vec2 seed = xz(jitter(random, vec3(50)));
  return [=](vec3 p, Color facet) {
    const float patch = noise((xz(p) + p.y) * 2.3F + seed);
    const float up = p.y / height;
    const Color color =
        grey * glm::mix(vec3(0.92F, 0.9F, 0.9F), vec3(1.3F, 1.17F, 1.02F), glm::smoothstep(-0.1F, 0.8F, up));
    return facet * glm::mix(color, rgb(0x86935c), 0.8F * glm::smoothstep(0.0F, 0.3F, patch - 0.45F * p.y));
  };
}

/// An upright column of jointed rock. Its beds have slipped a little over each other, and its top is worn round.
Solid pillar(float radius, float height, Random& random) {
  constexpr int kSides = 7;
  constexpr float kBedHeight = 0.7F;
  constexpr float kJoint = 0.06F;
  std::array<vec2, kSides> outline{};
  for (int i = 0; i < kSides; ++i) {
    const vec2 out = headingVector(2 * kPi * share(i, kSides) + random.around(0.3F));
    outline[i] = out * radius * random.between(0.85F, 1.15F);
  }
  const vec2 tilt = xz(jitter(random, vec3(0.16F)));
  std::vector<Ring> rings;
  const auto addRing = [&](float y, float size, vec2 slip, std::optional<Color> tone) {
    rings.push_back({{}, tone});
    for (const vec2 corner : outline)
      rings.back().points.push_back(atHeight(corner * size + slip, y + glm::dot(corner, tilt)) +
                                    jitter(random, vec3(0.04F)));
  };
  const int beds = 1 + static_cast<int>(height / kBedHeight / 1.2F);
  float bottom = -0.6F;
  vec2 slip(0);
  for (int bed = 0; bed < beds; ++bed) {
    const bool isTop = bed == beds - 1;
    const float top = isTop ? height - 0.14F : height * (share(bed + 1, beds) + random.around(0.08F));
    const float size = 1.12F - 0.1F * static_cast<float>(bed);
    slip = xz(jitter(random, vec3(0.07F)));
    addRing(bottom, size, slip, varied(Color(0.93F), random, 0.09F));
    addRing(top - kJoint, size * 0.96F, slip, isTop ? std::nullopt : std::optional(Color(0.66F)));
    addRing(isTop ? height - 0.04F : top, size * (isTop ? 0.76F : 0.84F), slip, {});
    bottom = top + kJoint;
  }
  rings.push_back({{atHeight(slip, height + 0.04F)}});
  return loft(rings).crease(0.6F);
}

}  // namespace

void bareTree(Mesh& mesh, Random& random) {
  const float fork = random.between(1.4F, 1.9F);
  const vec3 lean = jitter(random, {0.08F, 0, 0.08F});
  std::vector<Ring> trunk = rootedTrunk(0.2F, fork, random);
  trunk.push_back({{{0, fork + 0.3F, 0}}});
  loft(trunk).warp([&](vec3 p) { return p + lean * p.y; }).crease(1.3F).bare().addTo(mesh);
  const vec3 crown = (lean + vec3(0, 1, 0)) * fork;
  const float start = random.around(kPi);
  addBranch(mesh, random, crown, glm::normalize(vec3(0, 1, 0) - lean), 1.75F, 0.16F, 2);
  for (int limb = 0; limb < 3; ++limb) {
    const vec2 out = headingVector(start + 2 * kPi * share(limb, 3) + random.around(0.4F));
    const vec3 from = crown * (1 - 0.08F * static_cast<float>(limb));
    addBranch(mesh, random, from, glm::normalize(atHeight(out, 0.7F)), random.between(1.3F, 1.7F), 0.115F, 2);
  }
}

void bush(Mesh& mesh, Random& random) {
  const Color green = varied(rgb(0x47804f), random);
  const float start = random.around(kPi);
  for (int clump = 0; clump < 5; ++clump) {
    const float radius = clump == 0 ? 0.52F : random.between(0.33F, 0.43F);
    const vec2 out = headingVector(start + 1.6F * static_cast<float>(clump) + random.around(0.3F));
    const vec3 base = clump == 0 ? vec3(0, 0.5F, 0) : atHeight(out * 0.4F, random.between(0.1F, 0.3F));
    const vec3 top = base + atHeight(out * (clump == 0 ? 0.1F : 0.3F), 1);
    const Color own = varied(green, random);
    // A smooth crown, for the snow.
    lathe({{0.58F, 0.54F, own}, {0.36F, 0.69F}, {0, 0.75F}}, 9).scale(vec3(radius)).aim(base, top).addTo(mesh);
    leaves(radius, own, random).aim(base, top).addTo(mesh);
    if (clump == 0) continue;
    const vec3 bunch = base + atHeight(out * radius * 0.95F, -0.03F);
    for (const vec3 berry : {vec3(0, 0.04F, 0), atHeight({out.y * 0.055F, -out.x * 0.055F}, 0), vec3(0, -0.03F, 0)}) {
      geode(0).scale(vec3(0.034F)).move(bunch + berry).paint(kRed).crease(kPi).bare().addTo(mesh);
    }
  }
  lathe({{0.72F, -0.4F, green * 0.55F}, {0.58F, 0.1F}, {0.3F, 0.55F}}, 7).bare().addTo(mesh);
}

void reeds(Mesh& mesh, Random& random) {
  const vec3 wind = jitter(random, {0.12F, 0, 0.12F});
  for (int stem = 0; stem < 15; ++stem) {
    const vec3 out = atHeight(headingVector(2.4F * static_cast<float>(stem) + random.around(0.5F)), 0);
    const vec3 foot = out * (0.05F + 0.02F * static_cast<float>(stem));
    const bool cattail = stem < 5;
    const float height = cattail ? random.between(1.05F, 1.5F) : random.between(0.6F, 1.15F);
    const vec3 bow = wind + out * (cattail ? 0.16F : random.between(0.2F, 0.5F));
    const auto at = [&](float t) { return foot + vec3(0, height * t, 0) + bow * t * std::abs(t); };
    const Color straw = varied(glm::mix(rgb(0xcfa755), rgb(0x9a9a4a), random.between(0, 1)), random);
    const float width = cattail ? 0.013F : 0.027F;
    tube({{foot - vec3(0, 0.5F, 0), width, straw}, {at(0.35F), width}, {at(0.7F), width * 0.8F}, {at(1), 0}}, 3)
        .crease(2.4F)
        .bare()
        .addTo(mesh);
    if (!cattail) continue;
    tube({{at(0.7F), 0, kDarkTimber}, {at(0.73F), 0.036F}, {at(0.87F), 0.036F}, {at(0.9F), 0}}, 5)
        .crease(kPi)
        .bare()
        .addTo(mesh);
  }
}

void stump(Mesh& mesh, Random& random) {
  const float top = random.between(0.5F, 0.68F);
  std::vector<Ring> rings = rootedTrunk(0.29F, top, random);
  const std::vector<vec3> rim = rings.back().points;

  for (const auto& [size, color] :
       {std::pair(0.86F, kCutWood), std::pair(0.56F, kCutWood * 0.85F), std::pair(0.46F, kCutWood)}) {
    rings.push_back({{}, color});
    for (const vec3 p : rim) rings.back().points.push_back(atHeight(xz(p) * size, top + 0.03F));
  }
  rings.push_back({{{0, top + 0.03F, 0}}});
  const float slant = random.around(0.2F);
  loft(rings)
      .warp([&](vec3 p) { return p + vec3(0, slant * p.x * p.y / top, 0); })
      .shade([&](vec3 p, Color color) { return p.y > 0.4F ? color : color * (1.2F - 0.1F / glm::length(xz(p))); })
      .crease(0.8F)
      .addTo(mesh);
}

void logPile(Mesh& mesh, Random& random) {
  constexpr float kRadius = 0.15F;
  // A tarpaulin, which carries one cap of snow for the whole pile.
  const float seed = random.between(0, 100);
  pad({1.3F, 0.025F, 1.06F}, 0.003F, {8, 4})
      .paint(kTeal * 0.85F)
      .warp([&](vec3 p) {
        const float hang = std::max(std::abs(p.x) - 0.3F, 0.0F);
        const float ripple = noise(xz(p) * 2.6F + seed);
        return p + vec3(0, 0.965F - hang * (0.1F + 1.8F * hang) + 0.015F * ripple, 0.09F * ripple * p.z);
      })
      .addTo(mesh);
  for (int row = 0; row < 4; ++row) {
    const int count = 6 - row;
    for (int i = 0; i < count; ++i) {
      const vec3 at(kRadius * 0.95F * static_cast<float>(2 * i + 1 - count),
                    0.06F + kRadius * 1.66F * static_cast<float>(row), 0);
      const vec3 back = at + vec3(0, 0, -0.55F) + jitter(random, {0.012F, 0, 0.05F});
      const vec3 front = at + vec3(0, 0, 0.55F) + jitter(random, {0.012F, 0, 0.05F});
      sawnLog(back, front, kRadius * random.between(0.9F, 1.04F), kBark * 1.1F, random, true).bare().addTo(mesh);
    }
  }
  for (const vec2 corner : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
    stake(atHeight(corner * vec2(0.88F, 0.3F), -0.4F),
          atHeight(corner * vec2(0.93F, 0.31F), random.between(0.55F, 0.7F)), 0.05F, kWeathered)
        .addTo(mesh);
  }
}

void boulder(Mesh& mesh, Random& random) {
  const auto weathered = weathering(random, 1);
  // Beds of stone that share one dip, each set back from the one below, so that their ledges catch snow.
  const vec3 size = vec3(0.84F, 0.66F, 0.7F) + jitter(random, {0.1F, 0.1F, 0.06F});
  const float dip = random.between(0.12F, 0.3F);
  const float strike = random.around(kPi);
  const auto add = [&](int sides, vec3 extent, vec3 at, float tone) {
    stone(sides, random)
        .scale(extent * size)
        .move(at * size)
        .turnZ(dip)
        .turnY(strike)
        .shade([&](vec3 p, Color facet) { return weathered(p, facet * tone); })
        .addTo(mesh);
  };
  add(20, {0.85F, 1.25F, 0.95F}, {0.2F, 0.55F, 0}, 1);
  add(15, {0.55F, 0.85F, 0.8F}, {-0.6F, 0.38F, random.around(0.2F)}, 0.92F);
  add(14, {0.75F, 0.5F, 0.62F}, {0.15F, 0.16F, 0.55F}, 1.08F);
  for (const float small : {0.28F, 0.17F}) {
    const vec3 at = atHeight(headingVector(strike + 1 + small * 7) * (xz(size) + small * 0.6F), 0);
    stone(9, random).scale(vec3(small, std::max(small, 0.26F), small)).move(at).shade(weathered).addTo(mesh);
  }
}

void rock(Mesh& mesh, Random& random) {
  const auto weathered = weathering(random, 0.7F);
  stone(14, random).scale({0.55F, 0.5F, 0.46F}).move({0, 0.14F, 0}).shade(weathered).addTo(mesh);
}

void crag(Mesh& mesh, Random& random) {
  const auto weathered = weathering(random, 2.6F);
  const float dip = random.around(0.1F);
  const float side = random.around(1) < 0 ? -1 : 1;
  const auto add = [&](float radius, float height, vec2 at) {
    pillar(radius, height, random).move({side * at.x, 0, at.y}).turnZ(dip).shade(weathered).addTo(mesh);
  };
  // The lower pillars stand in front, so that their tops make ledges for the snow.
  add(0.46F, random.between(0.5F, 0.75F), {-0.42F, 0.62F});
  add(0.56F, random.between(1.3F, 1.65F), {0.42F, 0.34F});
  add(0.78F, 2.4F, {-0.12F, -0.2F});
}

}  // namespace thaw::scene::kit
