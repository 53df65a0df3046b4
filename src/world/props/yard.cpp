#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {
namespace {

/// A split rail with a flat top, a little bowed.
Solid rail(vec3 from, vec3 to, Random& random) {
  std::vector<vec3> path;
  for (int i = 0; i <= 4; ++i) path.push_back(glm::mix(from, to, share(i, 4)) + jitter(random, {0, 0.014F, 0.01F}));
  return sweep({{-0.03F, -0.06F},
                {0.03F, -0.06F},
                {0.042F, 0.03F},
                {0.022F, 0.062F},
                {-0.022F, 0.062F},
                {-0.042F, 0.03F}},
               path, {0, 0, -1})
      .paint(varied(kWeathered, random, 0.12F));
}

void addLashing(Mesh& mesh, vec3 at, float radius) {
  for (const float y : {0.0F, 0.04F})
    collar(radius, 0.024F, kRope * (1 - 2 * y)).turnX(0.1F).move(at + vec3(0, y, 0)).bare().addTo(mesh);
}

/// A board that points along +X, with strokes for lettering on both faces.
void addArrow(Mesh& mesh, Random& random, float y, float heading, Color color) {
  const float tilt = random.around(0.1F);
  const auto add = [&](Solid solid) { solid.turnZ(tilt).move({0, y, 0.09F}).turnY(heading).addTo(mesh); };
  const auto section = [](float x, float half) {
    return Ring{{{x, -half, -0.03F}, {x, -half, 0.03F}, {x, half, 0.03F}, {x, half, -0.03F}}};
  };
  add(loft({section(-0.3F, 0.11F), section(0.1F, 0.115F), section(0.5F, 0.12F), section(0.68F, 0.008F)})
          .paint(color)
          .crease(0.4F));
  float x = -0.18F;
  for (int word = 0; word < 3; ++word) {
    const float length = random.between(0.1F, 0.2F);
    add(block({length, 0.04F, 0.066F}).move({x + length / 2, 0, 0}).paint(kCream).bare());
    x += length + 0.05F;
  }
}

}  // namespace

void fence(Mesh& mesh, Random& random) {
  // The posts stand in from the ends, so that sections laid end to end are evenly spaced and never overlap.
  for (const float x : {-1.0F, 0.0F, 1.0F}) {
    const vec3 top = vec3(x, 1.12F, 0) + jitter(random, {0.08F, 0.09F, 0.03F});
    stake({x, -0.6F, 0}, top, 0.075F, varied(kWeathered * 0.85F, random)).addTo(mesh);
  }
  for (const float y : {0.45F, 0.85F}) {
    const float joint = y + random.around(0.06F);
    rail({-1.53F, y + random.around(0.025F), 0.085F}, {0.1F, joint + 0.02F, 0.1F}, random).addTo(mesh);
    rail({-0.1F, joint - 0.03F, 0.08F}, {1.53F, y + random.around(0.025F), 0.095F}, random).addTo(mesh);
  }
}

void jetty(Mesh& mesh, Random& random) {
  constexpr int kPlanks = 17;
  constexpr float kPitch = 5.0F / kPlanks;
  // The planks' tops are one sheet, which carries one cap of snow. Their ends stick out unevenly from under it.
  std::vector<Ring> deck;
  std::vector<Solid> planks;
  for (int plank = 0; plank < kPlanks; ++plank) {
    const float z = -2.5F + kPitch * (static_cast<float>(plank) + 0.5F);
    const Color wood = varied(kWeathered, random, 0.13F);
    planks.push_back(block({1.52F + random.around(0.05F), 0.08F, kPitch - 0.025F})
                         .move({random.around(0.025F), kJettyDeck - 0.043F, z})
                         .paint(wood)
                         .bare());
    for (const float end : {-1.0F, 1.0F}) {
      const float edge = z + end * (kPitch - 0.032F) / 2;
      deck.push_back(
          {{{0, kJettyDeck - 0.05F, edge}, {-0.7F, kJettyDeck, edge}, {0, kJettyDeck, edge}, {0.7F, kJettyDeck, edge}},
           end < 0 ? wood : kDarkTimber * 0.6F});
    }
  }
  loft(deck).addTo(mesh);
  for (const Solid& plank : planks) plank.addTo(mesh);
  const auto wet = [](vec3 p, Color color) { return p.y < 0 ? color * vec3(0.75F, 0.9F, 0.8F) : color; };
  for (const float side : {-1.0F, 1.0F}) {
    beam({side * 0.6F, 0.29F, -2.45F}, {side * 0.6F, 0.29F, 2.45F}, {0.12F, 0.17F})
        .paint(kDarkTimber)
        .bare()
        .addTo(mesh);
    for (const float z : {-2.2F, -0.7F, 0.8F, 2.3F}) {
      const float top = z > 2 ? kJettyTop : random.between(0.68F, 0.88F);
      const vec3 foot(side * 0.76F, kJettyFoot, z);
      stake(foot, atHeight(xz(foot), top), 0.1F, varied(kBark * 1.15F, random)).shade(wet).addTo(mesh);
      if (z > 2) addLashing(mesh, atHeight(xz(foot), 0.76F), 0.105F);
      if (side > 0)
        beam({-0.9F, 0.14F, z - 0.13F}, {0.9F, 0.14F, z - 0.13F}, {0.08F, 0.14F}).paint(kDarkTimber).bare().addTo(mesh);
    }
  }
}

void post(Mesh& mesh, Random& random) {
  const vec3 foot(0, -1.6F, 0);
  const vec3 top = vec3(0, 1.1F, 0) + jitter(random, {0.05F, 0.08F, 0.05F});
  stake(foot, top, 0.11F, varied(kWeathered * 0.9F, random)).addTo(mesh);
  addLashing(mesh, glm::mix(foot, top, 0.88F), 0.115F);
}

void lantern(Mesh& mesh, Random& random) {
  const Color wood = varied(kDarkTimber * 1.15F, random, 0.05F);
  lathe(
      {{0.1F, -0.6F, wood}, {0.09F, 0.62F, kIron}, {0.1F, 0.63F}, {0.1F, 0.69F}, {0.088F, 0.7F, wood}, {0.072F, 2.26F}},
      8)
      .crease(0.5F)
      .bare()
      .addTo(mesh);
  lathe({{0.07F, 2.24F, wood}, {0.125F, 2.29F}, {0.125F, 2.32F}, {0, 2.38F}}, 8).addTo(mesh);
  // Stones wedge its foot.
  for (int i = 0; i < 3; ++i) {
    const float size = 0.26F - 0.035F * static_cast<float>(i);
    cobble(vec3(size, 0.08F + 0.6F * size, size), 11, kStone, random)
        .move(atHeight(headingVector(2.2F * static_cast<float>(i) + 2.6F) * (0.07F + 0.75F * size), 0.04F))
        .addTo(mesh);
  }
  pad({0.09F, 0.09F, 0.82F}, 0.008F, {1, 3}).move({0, 2.1F, 0.22F}).paint(wood * 1.15F).addTo(mesh);
  tube({{{0, 1.66F, 0.04F}, 0.018F, kIron},
        {{0, 1.86F, 0.09F}, 0.018F},
        {{0, 2.0F, 0.19F}, 0.018F},
        {{0, 2.07F, 0.33F}, 0.018F}},
       4)
      .bare()
      .addTo(mesh);
  addHangingLamp(mesh, kLanternFlame, 1);
}

void signpost(Mesh& mesh, Random& random) {
  stake({0, -0.6F, 0}, vec3(0, 1.95F, 0) + jitter(random, {0.03F, 0.05F, 0}), 0.07F, kWeathered * 0.85F).addTo(mesh);
  addArrow(mesh, random, 1.66F, random.around(0.2F), kRed * 0.88F);
  addArrow(mesh, random, 1.33F, kPi + random.between(0.2F, 0.5F), kTeal);
  addArrow(mesh, random, 1.0F, random.between(0.4F, 0.7F), kTimber);
}

void crate(Mesh& mesh, Random& random) {
  constexpr float kSide = 0.8F;
  constexpr float kEdge = kSide / 2 - 0.045F;
  const auto wood = [&] { return varied(rgb(0xc8935a), random, 0.09F); };
  for (const float at : {-0.235F, 0.0F, 0.235F}) {
    block({0.74F, 0.225F, 0.74F}).move({0, kSide / 2 + at, 0}).paint(wood()).bare().addTo(mesh);
    pad({0.26F, 0.06F, kSide}, 0.012F, {1, 3})
        .crease(0.5F)
        .move({at * 1.15F, kSide - 0.03F, 0})
        .paint(wood())
        .addTo(mesh);
  }
  block({0.72F, 0.74F, 0.72F}).move({0, 0.37F, 0}).paint(kDarkTimber).bare().addTo(mesh);
  for (int side = 0; side < 4; ++side) {
    const auto add = [&](Solid solid) {
      solid.turnY(kPi / 2 * static_cast<float>(side)).paint(varied(kTimber, random, 0.06F)).bare().addTo(mesh);
    };
    add(block({0.09F, kSide - 0.06F, 0.09F}).move({kEdge, kSide / 2 - 0.03F, kEdge}));
    for (const float y : {0.045F, kSide - 0.1F}) add(block({0.62F, 0.09F, 0.08F}).move({0, y, kEdge}));
    add(beam({-0.31F, 0.08F, kEdge}, {0.31F, 0.67F, kEdge}, {0.06F, 0.085F}));
  }
}

void barrel(Mesh& mesh, Random& random) {
  constexpr int kStaves = 14;
  constexpr float kHeight = 0.9F;
  const auto girth = [](float y) { return 0.28F + 0.075F * std::sin(kPi * y / kHeight); };
  std::vector<Turning> profile;
  for (int i = 0; i <= 5; ++i) profile.push_back({girth(kHeight * share(i, 5)), kHeight * share(i, 5)});
  profile.push_back({0, kHeight + 0.02F});
  std::array<Color, kStaves + 1> staves{};
  for (Color& stave : staves) stave = varied(kTimber * 1.08F, random, 0.12F);
  staves.back() = staves.front();
  lathe(profile, kStaves)
      .paintFaces([&](vec3 p) {
        if (glm::length(xz(p)) < 0.235F) return kCutWood * 0.85F;
        return staves[static_cast<std::size_t>(std::lround((headingOf(xz(p)) / kPi + 1) * kStaves / 2))];
      })
      .addTo(mesh);
  for (const float y : {0.08F, 0.27F, 0.58F, 0.77F}) {
    lathe({{girth(y) + 0.01F, y, kIron * 1.3F}, {girth(y + 0.05F) + 0.01F, y + 0.05F}}, kStaves).bare().addTo(mesh);
  }
}

void parasol(Mesh& mesh, Random& random) {
  constexpr int kPanels = 10;
  const float tilt = random.between(0.1F, 0.2F);
  const Color stripe = random.between(0, 1) < 0.5F ? kRed : kTeal;
  std::vector<Ring> rings{{{{0, 2.22F, 0}}}, {}, {}, {}, {}, {}, {{{0, 2.3F, 0}}}};
  for (int i = 0; i < 2 * kPanels; ++i) {
    const float slack = i % 2 == 0 ? 0.0F : 1.0F;
    const vec2 out = headingVector(kPi * share(i, kPanels)) * (1 - 0.06F * slack);
    rings[1].points.push_back(atHeight(out * 1.17F, 1.85F));
    rings[2].points.push_back(atHeight(out * 1.21F, 1.8F - 0.07F * slack));
    rings[3].points.push_back(atHeight(out * 1.2F, 1.88F));
    rings[4].points.push_back(atHeight(out * 0.88F, 2.09F - 0.02F * slack));
    rings[5].points.push_back(atHeight(out * 0.45F, 2.24F - 0.01F * slack));
  }
  loft(rings)
      .paintFaces([&](vec3 p) {
        return static_cast<int>((headingOf(xz(p)) / kPi + 1) * kPanels / 2) % 2 == 0 ? stripe : kCream;
      })
      .turnX(tilt)
      .addTo(mesh);
  lathe({{0.025F, -0.5F, kCutWood}, {0.025F, 2.32F}, {0.045F, 2.36F}, {0, 2.43F}}, 6)
      .crease(1.2F)
      .turnX(tilt)
      .addTo(mesh);
}

}  // namespace thaw::scene::kit
