#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {
namespace {

constexpr Color kSnow = rgb(0xf2f5fa);
constexpr Color kCoal = rgb(0x2c2b36);

/// Hand-packed snow about the origin. Its dents go inwards, so it rolls on its radius.
Solid packedSnow(float radius, int splits, Random& random) {
  const vec2 seed = xz(jitter(random, vec3(50)));
  return geode(splits)
      .warp([&](vec3 p) {
        const float lumps =
            noise(xz(p) * 2.1F + seed) + noise(vec2(p.x, p.y) * 2.6F - seed) + noise(vec2(p.y, p.z) * 3.1F + seed);
        return p * radius * (1 - 0.085F * glm::smoothstep(-1.0F, 1.4F, lumps));
      })
      .paint(kSnow)
      .crease(kPi)
      .packedSnow();
}

void addTwigArm(Mesh& mesh, float side, float raise) {
  const auto add = [&](Solid solid) {
    solid.paint(kBark).crease(2).turnZ(raise).move({0.26F, 1.0F, 0}).scale({side, 1, 1}).bare().addTo(mesh);
  };
  add(tube({{{0, 0, 0}, 0.026F},
            {{0.25F, -0.02F, 0.02F}, 0.021F},
            {{0.44F, 0.04F, 0.03F}, 0.017F},
            {{0.62F, 0.05F, 0.05F}, 0.007F}},
           4));
  add(tube({{{0.42F, 0.035F, 0.03F}, 0.014F}, {{0.53F, 0.17F, 0.02F}, 0.006F}}, 4));
  add(tube({{{0.45F, 0.04F, 0.03F}, 0.014F}, {{0.56F, -0.06F, 0.06F}, 0.006F}}, 4));
}

/// The middle line of a runner: flat from `tail` to `bend`, then curling up round `radius` through `angle`.
std::vector<vec3> runnerPath(vec3 tail, float bend, float radius, float angle, int steps) {
  // The point just short of the bend keeps the curl from tilting the flat part's last section.
  std::vector<vec3> path{tail, {tail.x, tail.y, bend - 0.02F}};
  for (int i = 0; i <= steps; ++i) {
    const vec2 p = headingVector(angle * share(i, steps)) * radius;
    path.emplace_back(tail.x, tail.y + radius - p.y, bend + p.x);
  }
  return path;
}

std::vector<vec2> rectangle(vec2 size) {
  const vec2 half = size / 2.0F;
  return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
}

void addParcel(Mesh& mesh, vec3 base, vec3 size, float heading, Color paper, Color ribbon) {
  const auto add = [&](Solid solid) { solid.move({0, size.y / 2, 0}).turnY(heading).move(base).addTo(mesh); };
  add(block(size, 0.015F).paint(paper));
  add(block({0.045F, size.y + 0.008F, size.z + 0.01F}, 0.012F).paint(ribbon));
  add(block({size.x + 0.01F, size.y + 0.012F, 0.045F}, 0.012F).paint(ribbon));
  for (const float turn : {-1.15F, 1.15F}) {
    add(lathe({{0, 0, ribbon}, {0.035F, 0.07F}, {0, 0.1F}}, 5).turnZ(turn).turnY(0.7F).move({0, size.y / 2, 0}).bare());
  }
}

}  // namespace

void snowman(Mesh& mesh, Random& random) {
  packedSnow(0.52F, 3, random).move({0, 0.29F, 0}).addTo(mesh);
  // Its foot, which a thaw lays bare.
  packedSnow(0.66F, 1, random).scale({1, 0.3F, 1}).move({0, -0.17F, 0}).addTo(mesh);
  packedSnow(0.38F, 3, random).scale({1, 0.92F, 1}).move({0, 0.92F, 0}).addTo(mesh);
  const auto lump = [&](float radius) {
    return geode(0).roughen(random, vec3(0.15F)).scale(vec3(radius)).paint(kCoal).bare();
  };
  for (const vec3 at : {vec3(0, 1.02F, 0.345F), vec3(0.01F, 0.86F, 0.355F), vec3(0, 0.58F, 0.42F)})
    lump(0.042F).move(at).addTo(mesh);
  addTwigArm(mesh, 1, random.between(0.5F, 0.8F));
  addTwigArm(mesh, -1, random.between(0, 0.3F));
  collar(0.225F, 0.065F, kTeal).turnX(0.1F).move({0, 1.2F, 0}).bare().addTo(mesh);
  sweep(rectangle({0.12F, 0.03F}),
        {{0.14F, 1.21F, 0.2F},
         {0.18F, 1.1F, 0.28F},
         {0.2F, 0.97F, 0.325F},
         {0.205F, 0.91F, 0.33F},
         {0.21F, 0.83F, 0.33F}},
        {0.87F, 0, -0.5F})
      .paintFaces([](vec3 p) { return std::abs(p.y - 0.94F) < 0.03F ? kCream : kTeal; })
      .bare()
      .addTo(mesh);

  const float tilt = random.around(0.14F);
  const auto onHead = [&](Solid solid) { solid.turnZ(tilt).move({0, 1.41F, 0}).addTo(mesh); };
  onHead(packedSnow(0.28F, 2, random));
  for (const float x : {-0.095F, 0.095F}) onHead(lump(0.035F).move({x, 0.065F, 0.24F}));
  for (const float angle : {-0.9F, -0.45F, 0.0F, 0.45F, 0.9F}) {
    const vec2 smile = headingVector(angle) * vec2(0.15F, 0.12F);
    onHead(lump(0.021F).move(glm::normalize(vec3(smile.x, -smile.y, 0.23F)) * 0.268F));
  }
  onHead(tube({{{0, 0, 0.22F}, 0.048F, rgb(0xf0761e)}, {{0, 0, 0.37F}, 0.03F}, {{0.01F, -0.025F, 0.52F}, 0}}, 6)
             .crease(1.3F)
             .bare());
  onHead(lathe({{0.28F, 0, kCoal * 1.3F},
                {0.28F, 0.025F},
                {0.165F, 0.03F, kRed},
                {0.168F, 0.11F, kCoal * 1.3F},
                {0.19F, 0.3F},
                {0.16F, 0.32F},
                {0, 0.325F}},
               12)
             .move({0, 0.18F, 0})
             .turnX(-0.2F)
             .turnZ(0.14F));
}

void snowball(Mesh& mesh, Random& random) {
  Solid solid = packedSnow(0.4F, 4, random);
  // Rolling picks snow up in clods.
  solid.warp([](vec3 p) {
    return p * (1 + 0.022F * (noise(xz(p) * 11.0F + 9 * p.y) + noise(vec2(p.y, p.x) * 12.0F - 8 * p.z)));
  });
  Box bounds;
  solid.warp([&](vec3 p) { return bounds.add(p), p; });
  solid.move(-bounds.centre()).scale(0.8F / bounds.size()).move({0, 0.4F, 0}).addTo(mesh);
}

void ball(Mesh& mesh, Random&) {
  constexpr float kRadius = 0.25F;
  constexpr std::array kGores{kRed, kCream, kTeal, kCream, kGold, kCream};
  globe(kRadius, 24)
      .turnY(kPi / 24)
      .paintFaces([&](vec3 p) {
        if (std::abs(p.y) > kRadius * 0.966F) return kCream;
        return kGores[static_cast<std::size_t>((headingOf(xz(p)) / kPi + 1) * 3) % kGores.size()];
      })
      .turnX(kPi / 2)
      .move({0, kRadius, 0})
      .addTo(mesh);
}

void sledge(Mesh& mesh, Random& random) {
  constexpr float kDeck = 0.3F;
  for (const float x : {-0.26F, 0.26F}) {
    sweep(rectangle({0.05F, 0.045F}), runnerPath({x, 0.0225F, -0.68F}, 0.44F, 0.21F, 3.5F, 9), {1, 0, 0})
        .paint(kRed)
        .bare()
        .addTo(mesh);
    beam({x * 0.92F, kDeck - 0.045F, -0.6F}, {x, kDeck - 0.045F, 0.65F}, vec2(0.04F)).paint(kRed * 0.9F).addTo(mesh);
    for (const float z : {-0.42F, 0.24F}) {
      beam({x, 0.035F, z}, {x * 0.92F, kDeck - 0.04F, z}, {0.05F, 0.04F}).paint(kTimber).addTo(mesh);
      if (x > 0) block({0.52F, 0.04F, 0.06F}).move({0, kDeck - 0.04F, z}).paint(kTimber).addTo(mesh);
    }
  }
  for (const float x : {-0.195F, -0.065F, 0.065F, 0.195F}) {
    block({0.11F, 0.028F, 1.02F}, 0.008F)
        .move({x, kDeck - 0.01F, -0.11F})
        .paint(varied(kCutWood * 0.92F, random, 0.07F))
        .addTo(mesh);
  }
  tube({{kSledgeBar - vec3(0.3F, 0, 0), 0.018F, kTimber}, {kSledgeBar + vec3(0.3F, 0, 0), 0.018F}}, 6)
      .bare()
      .addTo(mesh);
  addParcel(mesh, {0, kDeck, -0.34F}, {0.38F, 0.3F, 0.36F}, 0.08F, kTeal, kCream);
  addParcel(mesh, {0.03F, kDeck, 0.1F}, {0.28F, 0.19F, 0.3F}, -0.3F, kGold, kRed);
}

void rope(Mesh& mesh, Random&) {
  constexpr int kSpans = 8;
  std::vector<Knot> path;
  for (int i = 0; i <= kSpans; ++i) {
    const float along = share(i, kSpans) - 0.5F;
    path.push_back(
        {{0, 0.006F + 0.45F * along * along, along}, 0.006F * std::sqrt(2.0F), kRope * (i % 2 == 0 ? 0.8F : 0.7F)});
  }
  tube(path, 4).crease(1.7F).bare().addTo(mesh);
}

void skis(Mesh& mesh, Random&) {
  for (const float x : {-0.11F, 0.11F}) {
    std::vector<vec3> path = runnerPath({x, 0.0125F, -0.82F}, 0.55F, 0.36F, 0.85F, 5);
    path.insert(path.begin() + 1, {{x, 0.0125F, -0.7F}, {x, 0.0125F, -0.62F}, {x, 0.0125F, 0.4F}});
    sweep(rectangle({0.095F, 0.025F}), path, {1, 0, 0})
        .warp([&](vec3 p) { return vec3(x + (p.x - x) * (1 - 0.8F * glm::smoothstep(0.68F, 0.84F, p.z)), p.y, p.z); })
        .paintFaces(
            [](vec3 p) { return std::abs(p.z + 0.66F) < 0.04F || std::abs(p.z - 0.465F) < 0.065F ? kCream : kRed; })
        .addTo(mesh);
    block({0.07F, 0.02F, 0.32F}).move({x, 0.033F, -0.08F}).paint(kIron).addTo(mesh);
    block({0.08F, 0.06F, 0.06F}, 0.015F).move({x, 0.06F, -0.24F}).paint(kIron).addTo(mesh);
    collar(0.04F, 0.014F, kTimber).scale({1, 2, 1}).turnX(kPi / 2).move({x, 0.062F, 0.04F}).addTo(mesh);
  }
}

}  // namespace thaw::scene::kit
