// The shapes that clear snow.
#include "world/props/builders.hpp"

namespace thaw::scene::kit {
namespace {

constexpr Color kSafetyOrange = rgb(0xf2802a);
constexpr Color kTractorRed = rgb(0xd2402f);
constexpr Color kDarkSteel = rgb(0x4a5364);
constexpr Color kTyre = rgb(0x353848);
constexpr Color kAshWood = rgb(0xd9ab6c);

/// A curved plate that scoops towards +Z, with its lower edge on the origin.
Solid scoop(const Shape::Blade& blade, float thickness) {
  constexpr int kSpans = 6;
  std::vector<vec3> path;
  for (int i = 0; i <= kSpans; ++i) {
    const float up = share(i, kSpans);
    path.emplace_back(0, thickness / 2 + up * blade.height, blade.height * up * (up - 1.15F));
  }
  const vec2 half(blade.halfWidth, thickness / 2);
  return sweep({-half, {half.x, -half.y}, half, {-half.x, half.y}}, path, {1, 0, 0});
}

void addWheel(Mesh& mesh, vec3 centre, float radius, float width) {
  const float half = width / 2;
  lathe({{0, -0.6F * half, rgb(0xf4c542)},
         {0.5F * radius, -0.7F * half, kTyre},
         {0.6F * radius, -half},
         {0.9F * radius, -half},
         {radius, -0.55F * half},
         {radius, 0.55F * half},
         {0.9F * radius, half},
         {0.6F * radius, half},
         {0.5F * radius, 0.7F * half, rgb(0xf4c542)},
         {0, 0.6F * half}},
        16)
      .turnZ(kPi / 2)
      .move(centre)
      .bare()
      .addTo(mesh);
}

}  // namespace

void shovel(Mesh& mesh, Random&) {
  scoop(kShovelBlade, 0.016F).paint(kSafetyOrange).bare().addTo(mesh);
  block({2 * kShovelBlade.halfWidth + 0.01F, 0.03F, 0.024F})
      .move({0, 0.015F, -0.005F})
      .paint(kDarkSteel)
      .bare()
      .addTo(mesh);
  const vec3 socket(0, 0.17F, -0.11F);
  tube({{socket, 0.028F, kSafetyOrange},
        {glm::mix(socket, kShovelGrip, 0.15F), 0.022F, kAshWood},
        {kShovelGrip, 0.018F}},
       8)
      .bare()
      .addTo(mesh);
  tube({{kShovelGrip - vec3(0.07F, 0, 0), 0.02F, kDarkSteel}, {kShovelGrip + vec3(0.07F, 0, 0), 0.02F}}, 8)
      .bare()
      .addTo(mesh);
}

void plough(Mesh& mesh, Random&) {
  constexpr Color kCabWhite = rgb(0xf3ead8);
  constexpr Color kWindowGlass = rgb(0x7fb6cf);
  const auto mounted = [](Solid part) {
    return part.turnY(std::atan(kPloughBlade.angle)).move({0, 0, kPloughBlade.ahead});
  };
  mounted(scoop(kPloughBlade, 0.05F)).paint(kSafetyOrange).bare().addTo(mesh);
  mounted(block({2 * kPloughBlade.halfWidth + 0.02F, 0.09F, 0.07F}).move({0, 0.045F, -0.02F}))
      .paint(kDarkSteel)
      .bare()
      .addTo(mesh);

  pad({0.72F, 0.5F, 1}, 0.09F, {3, 4}).move({0, 0.78F, 0.36F}).paint(kTractorRed).addTo(mesh);
  block({0.5F, 0.3F, 0.03F}).move({0, 0.76F, 0.865F}).paint(kDarkSteel).bare().addTo(mesh);
  block({0.92F, 0.52F, 0.9F}, 0.03F).move({0, 0.8F, -0.55F}).paint(kTractorRed).addTo(mesh);
  block({0.82F, 0.62F, 0.8F}).move({0, 1.36F, -0.55F}).paint(kWindowGlass).bare().addTo(mesh);
  pad({1.02F, 0.09F, 1.04F}, 0.035F, {4, 4}).move({0, 1.71F, -0.53F}).paint(kCabWhite).addTo(mesh);
  globe(0.07F, 8).move({0.3F, 1.82F, -0.25F}).paint(rgb(0xffb020)).glow(1).bare().addTo(mesh);
  tube({{{-0.24F, 1, 0.1F}, 0.04F, kDarkSteel}, {{-0.24F, 1.5F, 0.1F}, 0.035F}}, 8).bare().addTo(mesh);
  block({0.6F, 0.22F, 1.8F}).move({0, 0.43F, -0.08F}).paint(kDarkSteel).bare().addTo(mesh);
  for (const float side : {-1.0F, 1.0F}) {
    addWheel(mesh, {0.6F * side, 0.5F, -0.6F}, 0.5F, 0.3F);
    addWheel(mesh, {0.5F * side, 0.31F, 0.5F}, 0.31F, 0.22F);
    for (const float z : {-0.95F, -0.15F})
      beam({0.42F * side, 1.04F, z}, {0.42F * side, 1.68F, z}, vec2(0.07F)).paint(kCabWhite).bare().addTo(mesh);
    pad({0.34F, 0.05F, 0.8F}, 0.02F, {1, 3}).move({0.61F * side, 1.06F, -0.6F}).paint(kTractorRed).addTo(mesh);
    globe(0.07F, 8).move({0.3F * side, 0.93F, 0.84F}).paint(rgb(0xfff1c0)).glow(0.7F).bare().addTo(mesh);
    const float reach = kPloughBlade.ahead - 0.2F - 0.24F * side * kPloughBlade.angle;
    beam({0.24F * side, 0.42F, 0.7F}, {0.24F * side, 0.3F, reach}, vec2(0.07F)).paint(kDarkSteel).bare().addTo(mesh);
  }
}

}  // namespace thaw::scene::kit
