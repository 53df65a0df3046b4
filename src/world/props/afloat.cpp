#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {
namespace {

constexpr float kGunwale = 0.46F;  ///< Amidships.

/// A point on the hull. `along` is -1 at the transom and 1 at the stem; `up` is 0 at the keel and 1 at the gunwale.
vec3 hullPoint(float along, float up, float proud) {
  const float plan = along > 0 ? 1 - std::pow(along, 2.6F) * 0.97F : 1 - 0.4F * along * along;
  const float halfBeam = 0.27F + 0.29F * std::sin(up * kPi / 2);
  const float sheer = along > 0 ? 0.17F : 0.06F;
  const float halfLength = along > 0 ? 0.92F + 0.3F * std::sqrt(up) : 1.0F + 0.14F * up;
  return {std::max(plan * halfBeam + proud, 0.006F), 0.03F + up * (kGunwale - 0.03F + sheer * along * along),
          along * (halfLength + proud)};
}

Ring hullRing(float up, float proud, float lift, Color color) {
  constexpr std::array kStations{-1.0F, -0.65F, -0.3F, 0.05F, 0.35F, 0.58F, 0.76F, 0.9F, 1.0F};
  Ring ring{{}, color};
  for (const float along : kStations) ring.points.push_back(hullPoint(along, up, proud) + vec3(0, lift, 0));
  for (std::size_t i = kStations.size(); i-- > 0;) ring.points.push_back(ring.points[i] * vec3(-1, 1, 1));
  return ring;
}

void addOar(Mesh& mesh, vec3 grip, vec3 tip) {
  const float length = glm::distance(grip, tip);
  lathe({{0.02F, 0, kDarkTimber},
         {0.024F, 0.16F, kCutWood},
         {0.024F, length - 0.48F},
         {0.028F, length - 0.36F},
         {0.026F, length - 0.12F, kRed},
         {0.022F, length}},
        6)
      .warp([&](vec3 p) { return p.y > length - 0.4F ? p * vec3(2.8F, 1, 0.6F) : p; })
      .crease(1.2F)
      .aim(grip, tip)
      .bare()
      .addTo(mesh);
}

}  // namespace

void boat(Mesh& mesh, Random& random) {
  constexpr Color kPaint = rgb(0xc9402f);
  constexpr Color kInside = rgb(0xc08a52);
  // The laps of the strakes are dark bands. A real step would draw an outline thinner than a pixel.
  loft({hullRing(0, 0, 0, kPaint * 0.7F), hullRing(0.2F, 0, 0, kPaint * 0.5F), hullRing(0.25F, 0, 0, kPaint * 0.92F),
        hullRing(0.43F, 0, 0, kPaint * 0.6F), hullRing(0.48F, 0, 0, kPaint), hullRing(0.65F, 0, 0, kPaint * 0.6F),
        hullRing(0.69F, 0, 0, kCream), hullRing(0.93F, 0, -0.02F, kDarkTimber * 1.2F),
        hullRing(1, 0.03F, -0.03F, kDarkTimber * 1.2F), hullRing(1, 0.025F, 0.015F, kTimber),
        hullRing(1, -0.05F, 0.015F, kInside), hullRing(0.66F, -0.04F, 0, kInside * 0.9F),
        hullRing(0.33F, -0.04F, 0, kInside * 0.6F)})
      .crease(0.75F)
      .addTo(mesh);

  std::vector<vec3> stem{{0, 0.03F, -1}, {0, 0.03F, 0.6F}, {0, 0.03F, 0.8F}};
  for (const float up : {0.04F, 0.27F, 0.6F, 1.0F, 1.12F}) stem.push_back(hullPoint(1, up, 0.01F) * vec3(0, 1, 1));
  sweep({{-0.028F, -0.03F}, {0.028F, -0.03F}, {0.028F, 0.04F}, {-0.028F, 0.04F}}, stem, {1, 0, 0})
      .paint(kDarkTimber * 1.2F)
      .bare()
      .addTo(mesh);

  for (const float x : {-0.16F, 0.0F, 0.16F}) {
    block({0.145F, 0.02F, x == 0 ? 1.8F : 1.6F}).move({x, 0.195F, -0.1F}).paint(varied(kWeathered, random)).addTo(mesh);
  }
  for (const float along : {-0.78F, -0.05F, 0.58F}) {
    const vec3 end = hullPoint(along, 0.76F, along > 0 ? -0.085F : -0.045F);
    block({2 * end.x, 0.04F, 0.24F}, 0.01F)
        .move({0, end.y, end.z})
        .paint(varied(kCutWood * 0.95F, random, 0.05F))
        .addTo(mesh);
  }
  for (const float side : {-1.0F, 1.0F}) {
    const vec3 mirror(side, 1, 1);
    for (const float along : {-0.45F, 0.28F}) {
      std::vector<Knot> rib;
      for (const float up : {0.33F, 0.66F, 0.97F})
        rib.push_back({hullPoint(along, up, -0.05F) * mirror, 0.026F, kTimber * 0.85F});
      tube(rib, 4).bare().addTo(mesh);
    }
    addOar(mesh, vec3(0.2F, 0.43F, 0.55F) * mirror, vec3(0.27F + 0.04F * side, 0.6F, -1.2F) * mirror);
  }
}

void buoy(Mesh& mesh, Random&) {
  lathe({{0.1F, 0, kRed * 0.8F},
         {0.26F, 0.08F},
         {0.32F, 0.2F, kIron},
         {0.345F, 0.22F},
         {0.345F, 0.28F},
         {0.31F, 0.3F, kRed},
         {0.2F, 0.38F},
         {0.16F, 0.52F, kCream},
         {0.125F, 0.67F, kRed},
         {0.095F, 0.8F, kIron},
         {0.12F, 0.81F},
         {0.12F, 0.84F}},
        12)
      .addTo(mesh);
  lathe({{0.06F, 0.84F, kFlame}, {0.07F, 0.95F}}, 8).glow(2).addTo(mesh);
  lathe({{0.11F, 0.95F, kIron}, {0.05F, 1.0F}, {0, 1.02F}}, 8).addTo(mesh);
}

void duck(Mesh& mesh, Random&) {
  constexpr Color kGreen = rgb(0x1f7f55);
  constexpr Color kFlank = rgb(0xc9bfb0);
  constexpr Color kBreast = rgb(0x8a4a30);
  tube({{{0, 0.21F, -0.28F}, 0, kCream},
        {{0, 0.155F, -0.21F}, 0.05F, kIron},
        {{0, 0.115F, -0.14F}, 0.09F, kFlank},
        {{0, 0.1F, -0.04F}, 0.112F},
        {{0, 0.1F, 0.06F}, 0.11F, kBreast},
        {{0, 0.105F, 0.14F}, 0.085F},
        {{0, 0.11F, 0.185F}, 0.045F},
        {{0, 0.11F, 0.198F}, 0}},
       10)
      .warp([](vec3 p) { return vec3(p.x * 1.12F, std::max(p.y, 0.0F), p.z); })
      .crease(kPi)
      .addTo(mesh);
  tube({{{0, 0.15F, 0.11F}, 0.055F, kBreast},
        {{0, 0.21F, 0.12F}, 0.044F, kCream},
        {{0, 0.228F, 0.122F}, 0.042F, kGreen},
        {{0, 0.28F, 0.13F}, 0.042F}},
       8)
      .addTo(mesh);
  globe(0.064F, 10).scale({0.92F, 0.95F, 1.12F}).move({0, 0.3F, 0.14F}).paint(kGreen).addTo(mesh);
  globe(1, 8).scale({0.032F, 0.014F, 0.06F}).turnX(0.2F).move({0, 0.28F, 0.225F}).paint(kGold).addTo(mesh);
  for (const float side : {-1.0F, 1.0F}) {
    geode(0).scale(vec3(0.011F)).move({side * 0.05F, 0.315F, 0.17F}).paint(kIron * 0.5F).crease(kPi).addTo(mesh);
    globe(1, 8)
        .scale({0.04F, 0.06F, 0.14F})
        .turnX(0.25F)
        .turnY(side * 0.2F)
        .move({side * 0.088F, 0.145F, -0.06F})
        .paint(kWeathered * 0.85F)
        .addTo(mesh);
  }
}

}  // namespace thaw::scene::kit
