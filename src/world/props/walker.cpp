#include "world/props/builders.hpp"
#include "world/props/parts.hpp"
#include "world/props/rig.hpp"

namespace thaw::scene::kit {
namespace {

using namespace rig;

constexpr Color kTrousers = rgb(0x36456e);
constexpr Color kLeather = rgb(0x80502f);
constexpr Color kDark = rgb(0x3a2a2c);
constexpr Color kSkin = rgb(0xf3bf9a);
constexpr Color kHair = rgb(0x6e3c22);
constexpr vec3 kHead{0, 1.215F, 0.01F};

using Binding = std::function<SkinWeights(vec3)>;

SkinWeights blend(int from, int to, float amount) { return {{from, to, 0, 0}, {1 - amount, amount, 0, 0}}; }

Binding rigid(int joint) {
  return [=](vec3) { return blend(joint, joint, 0); };
}

/// Passes from one joint to the other over `reach` each side of a height.
Binding hinge(int below, int above, float y, float reach) {
  return [=](vec3 p) { return blend(below, above, glm::smoothstep(y - reach, y + reach, p.y)); };
}

void attach(Mesh& mesh, const Solid& solid, const Binding& binding) {
  solid.addTo(mesh);
  while (mesh.skin.size() < mesh.vertices.size())
    mesh.skin.push_back(binding(mesh.vertices[mesh.skin.size()].position));
}

void addLeg(Mesh& mesh, int side) {
  const vec3 ankle = onSide(kAnkle, side);
  const vec3 under = atHeight(xz(ankle), 0);
  const vec3 sole = onSide(kSole, side);
  attach(mesh,
         lathe({{0.056F, 0.22F, kTrousers}, {0.072F, 0.33F}, {0.07F, 0.425F}, {0.078F, 0.5F}, {0.07F, 0.66F}}, 8)
             .move(under)
             .bare(),
         hinge(Shin + side, Thigh + side, kKnee.y, 0.07F));
  attach(mesh,
         lathe({{0.058F, 0.07F, kLeather}, {0.064F, 0.16F}, {0.068F, 0.225F, kCream}, {0.086F, 0.25F}, {0.07F, 0.295F}},
               10)
             .crease(1.3F)
             .move(under)
             .bare(),
         hinge(Boot + side, Shin + side, 0.15F, 0.07F));

  const auto outline = [&](float y, float inset, float toeDrop) {
    constexpr std::array<vec2, 5> kOneSide{
        {{0.03F, 0.15F}, {0.06F, 0.115F}, {0.065F, kBall}, {0.056F, -0.115F}, {0.03F, -0.15F}}};
    std::vector<vec3> points;
    for (std::size_t i = 0; i < 10; ++i) {
      const vec2 p = (i < 5 ? kOneSide[i] : kOneSide[9 - i] * vec2(-1, 1)) * (1.0F - inset * vec2(1, 0.45F));
      points.push_back(sole + atHeight(p, y - toeDrop * p.y));
    }
    return points;
  };
  attach(mesh,
         loft({{outline(0, 0, 0), kDark},
               {outline(0.032F, 0, 0), kLeather},
               {outline(0.09F, 0.06F, 0.03F)},
               {outline(0.125F, 0.45F, 0.08F)}})
             .crease(1.1F)
             .bare(),
         [&](vec3 p) { return rigid(p.z > sole.z + kBall + 0.01F ? Toes + side : Boot + side)(p); });
}

void addArm(Mesh& mesh, int side) {
  const vec3 mirror(signOf(side), 1, 1);
  const vec3 wrist(0.275F, 0.69F, 0.01F);
  const vec3 down = glm::normalize(wrist - kElbow);
  attach(mesh,
         tube({{{0.1F, 1.03F, 0}, 0.04F, kGold},
               {kShoulder + vec3(0.005F, -0.015F, 0), 0.066F},
               {glm::mix(kShoulder, kElbow, 0.65F), 0.064F},
               {kElbow, 0.062F},
               {wrist - down * 0.04F, 0.056F, kCream},
               {wrist - down * 0.02F, 0.069F},
               {wrist + down * 0.012F, 0.055F}},
              10)
             .crease(1.3F)
             .scale(mirror)
             .bare(),
         hinge(Forearm + side, Arm + side, kElbow.y, 0.06F));
  const Binding hand = rigid(Forearm + side);
  const auto mitten = [&](Solid solid) { attach(mesh, solid.paint(kRed).crease(kPi).scale(mirror).bare(), hand); };
  mitten(lathe({{0, -0.075F}, {0.032F, -0.066F}, {0.054F, -0.036F}, {0.058F, 0.005F}, {0.042F, 0.06F}}, 10)
             .scale({0.76F, 1, 1})
             .move(kHand));
  mitten(tube({{kHand + vec3(-0.008F, 0.03F, 0.02F), 0.024F},
               {kHand + vec3(-0.018F, 0.002F, 0.064F), 0.023F},
               {kHand + vec3(-0.021F, -0.013F, 0.078F), 0.015F},
               {kHand + vec3(-0.022F, -0.018F, 0.081F), 0}},
              6));
}

void addCoat(Mesh& mesh) {
  const Binding spine = hinge(Pelvis, Chest, kWaist.y + 0.03F, 0.1F);
  const Binding skirted = [&](vec3 p) {
    if (p.y > kHip.y) return spine(p);
    const float pull = (p.z > 0 ? 0.9F : 0.3F) * glm::smoothstep(-0.06F, 0.14F, kHip.y - p.y);
    const float left = glm::smoothstep(-0.1F, 0.1F, p.x);
    return SkinWeights{{Pelvis, Thigh, Thigh + 1, 0}, {1 - pull, pull * left, pull * (1 - left), 0}};
  };
  attach(mesh,
         lathe({{0.2F, 0.555F, kCream},
                {0.236F, 0.58F},
                {0.218F, 0.625F, kGold},
                {0.188F, 0.755F, kLeather},
                {0.184F, 0.795F, kGold},
                {0.19F, 0.9F},
                {0.17F, 1.01F},
                {0.09F, 1.08F}},
               16)
             .scale({1, 1, 0.86F})
             .crease(1.3F)
             .bare(),
         skirted);
  attach(mesh, block({0.055F, 0.052F, 0.02F}).move({0, 0.775F, 0.158F}).paint(kCream).bare(), spine);
  for (const float side : {-1.0F, 1.0F}) {
    const auto pocket = [&](vec3 size, float y, Color color) {
      Solid patch = block(size).move({0, y, 0}).turnX(-0.22F).move({0, 0.68F, 0.205F}).turnY(side * 0.72F);
      attach(mesh, patch.scale({1, 1, 0.86F}).paint(color).bare(), skirted);
    };
    pocket({0.085F, 0.07F, 0.014F}, 0, kGold * 0.9F);
    pocket({0.095F, 0.024F, 0.026F}, 0.035F, kLeather);
  }
  for (const vec2 at : {vec2(0.69F, 0.17F), vec2(0.86F, 0.158F), vec2(0.94F, 0.153F)}) {
    attach(mesh,
           lathe({{0.017F, -0.01F}, {0.017F, 0.008F}}, 8).turnX(kPi / 2).move({0, at.x, at.y}).paint(kDark).bare(),
           skirted);
  }
}

void addScarf(Mesh& mesh) {
  attach(
      mesh,
      lathe({{0.11F, -0.06F, kRed}, {0.158F, -0.035F}, {0.16F, 0}, {0.143F, 0.012F}, {0.148F, 0.04F}, {0.11F, 0.062F}},
            16)
          .turnX(0.14F)
          .move({0, 1.07F, 0})
          .crease(1.2F)
          .bare(),
      rigid(Chest));
  const auto striped = [](float from) {
    return [from](vec3 p) { return p.y < from && p.y > from - 0.04F ? kCream : kRed; };
  };
  const std::vector<vec2> cloth{{-0.055F, 0}, {-0.04F, 0.014F}, {0.04F, 0.014F},
                                {0.055F, 0},  {0.04F, -0.014F}, {-0.04F, -0.014F}};
  attach(mesh,
         sweep(cloth,
               {kScarfKnot + vec3(0, 0.02F, 0.04F),
                kScarfKnot + vec3(0.005F, -0.04F, -0.03F),
                {0.065F, 0.95F, -0.2F},
                {0.075F, 0.84F, -0.21F},
                {0.08F, 0.76F, -0.215F},
                {0.082F, 0.72F, -0.218F},
                {0.085F, 0.66F, -0.225F}},
               {1, 0, 0})
             .paintFaces(striped(0.76F))
             .bare(),
         hinge(ScarfEnd, Scarf, kScarfMiddle.y, 0.1F));
  attach(mesh,
         sweep(cloth,
               {{-0.06F, 1.06F, 0.125F},
                {-0.075F, 1.0F, 0.158F},
                {-0.08F, 0.93F, 0.166F},
                {-0.082F, 0.89F, 0.168F},
                {-0.084F, 0.85F, 0.168F}},
               {0.85F, 0, 0.25F})
             .paintFaces(striped(0.93F))
             .bare(),
         rigid(Chest));
}

void addHead(Mesh& mesh) {
  const Binding head = rigid(Head);
  const auto blush = [](vec3 p, Color color) {
    const float distance = glm::distance(vec3(std::abs(p.x), p.y, p.z), vec3(0.095F, -0.05F, 0.1F));
    return glm::mix(rgb(0xee8578), color, glm::smoothstep(0.0F, 0.07F, distance));
  };
  attach(mesh, globe(0.145F, 16).paint(kSkin).shade(blush).scale({1.03F, 0.95F, 1}).move(kHead).bare(), head);
  attach(mesh, globe(0.145F, 10).scale({1.14F, 0.8F, 0.92F}).move(kHead + vec3(0, 0.005F, -0.04F)).paint(kHair).bare(),
         head);
  // A low dome that looks out of the face.
  const auto feature = [&](vec3 at, vec3 size, Color color) {
    Solid dome = lathe({{1, 0, color}, {0.7F, 0.7F}, {0, 1}}, 10).turnX(kPi / 2).scale(size).crease(1.2F);
    attach(mesh, dome.turnY(headingOf(xz(at))).move(kHead + at).bare(), head);
  };
  feature({0, -0.028F, 0.136F}, {0.022F, 0.017F, 0.022F}, rgb(0xee9580));
  for (const float x : {-0.056F, 0.056F}) feature({x, 0, 0.13F}, {0.015F, 0.02F, 0.008F}, kDark);
  attach(mesh,
         tube({{{-0.03F, -0.058F, 0.126F}, 0, kHair},
               {{-0.014F, -0.069F, 0.123F}, 0.006F},
               {{0.014F, -0.069F, 0.123F}, 0.006F},
               {{0.03F, -0.058F, 0.126F}, 0}},
              3)
             .move(kHead)
             .bare(),
         head);
  attach(mesh,
         tube({{{-0.128F, 0.01F, 0.06F}, 0, kHair},
               {{-0.1F, 0.052F, 0.085F}, 0.026F},
               {{-0.04F, 0.072F, 0.11F}, 0.03F},
               {{0.03F, 0.068F, 0.113F}, 0.032F},
               {{0.095F, 0.048F, 0.09F}, 0.03F},
               {{0.132F, -0.005F, 0.06F}, 0}},
              6)
             .move(kHead)
             .crease(kPi)
             .bare(),
         head);
  const auto worn = [](Solid& solid) -> Solid& { return solid.turnX(-0.26F).move(kHead + vec3(0, 0.02F, -0.008F)); };
  constexpr int kRibs = 18;
  const auto ribbed = [](vec3 p) {
    return kCream * (static_cast<int>(std::lround((headingOf(xz(p)) / kPi + 1) * kRibs / 2)) % 2 == 0 ? 1.0F : 0.9F);
  };
  attach(mesh,
         worn(lathe({{0.14F, -0.005F}, {0.17F, 0.012F}, {0.167F, 0.055F}, {0.14F, 0.07F}}, kRibs)
                  .paintFaces(ribbed)
                  .crease(1.2F)
                  .bare()),
         head);
  attach(
      mesh,
      worn(lathe(
               {{0.15F, 0.06F, kTeal}, {0.134F, 0.105F, kCream}, {0.124F, 0.122F, kTeal}, {0.085F, 0.162F}, {0, 0.19F}},
               14)
               .crease(1.2F)),
      hinge(Head, Bobble, 1.4F, 0.06F));
  attach(mesh, worn(globe(0.054F, 12).move({0, 0.22F, 0}).paint(kRed).crease(kPi).bare()), rigid(Bobble));
}

}  // namespace

void walker(Mesh& mesh, Random&) {
  addScarf(mesh);
  addHead(mesh);
  for (int side = 0; side < 2; ++side) addArm(mesh, side);
  addCoat(mesh);
  for (int side = 0; side < 2; ++side) addLeg(mesh, side);
}

}  // namespace thaw::scene::kit
