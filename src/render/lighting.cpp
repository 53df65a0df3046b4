#include "render/lighting.hpp"

#include <algorithm>

#include "render/params.hpp"
#include "world/scene/weather.hpp"

namespace thaw::render {
namespace {

/// The colours of the sun and the sky at one elevation of the sun. They are chosen for their look, not simulated.
struct Palette {
  float elevation;
  vec3 sun, skyAmbient, zenith, horizon, glow;
};
// clang-format off
constexpr std::array<Palette, 6> kPalettes{{
    {-10, {0.20, 0.36, 0.60}, {0.02, 0.05, 0.19}, {0.00, 0.01, 0.07}, {0.03, 0.09, 0.28}, {0.14, 0.26, 0.50}},
    {-2,  {0.00, 0.00, 0.00}, {0.10, 0.12, 0.27}, {0.03, 0.05, 0.17}, {0.27, 0.21, 0.36}, {0.70, 0.27, 0.17}},
    {4,   {3.20, 1.55, 0.30}, {0.17, 0.26, 0.56}, {0.05, 0.14, 0.48}, {0.92, 0.64, 0.56}, {1.90, 0.90, 0.28}},
    {15,  {1.62, 1.25, 0.64}, {0.20, 0.33, 0.62}, {0.05, 0.21, 0.62}, {0.62, 0.76, 0.93}, {1.45, 1.05, 0.70}},
    {30,  {1.18, 0.95, 0.55}, {0.21, 0.36, 0.66}, {0.05, 0.23, 0.70}, {0.58, 0.77, 0.97}, {1.10, 1.00, 0.85}},
    {60,  {0.84, 0.71, 0.47}, {0.23, 0.38, 0.66}, {0.07, 0.24, 0.74}, {0.54, 0.73, 0.97}, {0.95, 0.97, 1.00}},
}};
// clang-format on

Palette paletteAt(float elevation) {
  const auto above =
      std::ranges::lower_bound(kPalettes.begin() + 1, kPalettes.end() - 1, elevation, {}, &Palette::elevation);
  const Palette& a = above[-1];
  const Palette& b = *above;
  const float t = std::clamp((elevation - a.elevation) / (b.elevation - a.elevation), 0.0F, 1.0F);
  return {elevation,
          glm::mix(a.sun, b.sun, t),
          glm::mix(a.skyAmbient, b.skyAmbient, t),
          glm::mix(a.zenith, b.zenith, t),
          glm::mix(a.horizon, b.horizon, t),
          glm::mix(a.glow, b.glow, t)};
}

float luminance(vec3 color) { return glm::dot(color, vec3(0.2126F, 0.7152F, 0.0722F)); }

}  // namespace

std::vector<scene::Lamp> Lighting::lampsByDistance(const scene::Scene& scene, vec3 eye) {
  std::vector<scene::Lamp> lamps;
  for (const scene::Object* object : lit_.in(scene)) {
    for (const scene::Lamp& lamp : object->shape->lamps)
      lamps.push_back({transformPoint(object->transform, lamp.position), lamp.color});
  }
  std::ranges::stable_sort(lamps, {}, [&](const scene::Lamp& lamp) { return glm::distance(lamp.position, eye); });
  return lamps;
}

vec3 Lighting::makeCurrent(gl::Device& device, const SceneState& world, vec3 eye) {
  const SkyParams sky{world.values};
  const scene::Weather weather{world.values};
  const auto daily = [](float hour) { return 55 * std::cos((hour - 12) * kPi / 12); };
  const float height = std::min(sky.sunElevation + daily(sky.timeOfDay) - daily(15), 90.0F);
  const float bearing = sky.sunDirection + 15 * (sky.timeOfDay - 15);
  const Palette palette = paletteAt(height);
  const float night = glm::smoothstep(0.0F, -10.0F, height);
  // The moon rises where the sun set, while neither gives light.
  const float elevation = glm::radians(height > -2 ? std::max(height, 1.0F) : 4 - 16 * std::atan((height + 2) / 5));
  const vec3 direction = atHeight(headingVector(glm::radians(bearing)) * std::cos(elevation), std::sin(elevation));

  // An overcast sky turns direct sunlight into ambient light.
  const float overcast = 0.9F * glm::smoothstep(0.25F, 1.0F, std::max(weather.snowfall, weather.rain));
  const vec3 cloud = (0.8F * luminance(palette.skyAmbient) + 0.12F * luminance(palette.sun)) * vec3(0.56F, 1, 1.9F);
  const auto clouded = [&](vec3 color, float brightness) { return glm::mix(color, cloud * brightness, overcast); };
  const vec3 sun = palette.sun * sky.sunStrength * (1 - 0.62F * overcast);
  const vec3 ambient =
      clouded(glm::mix(vec3(luminance(palette.skyAmbient)), palette.skyAmbient, sky.blueness), 1) * sky.ambient;
  const float haze = sky.haze * (0.0007F + 0.0125F * overcast * overcast * (weather.snowfall + 0.3F * weather.rain));

  struct {
    vec4 sunDirection, sunColor, skyAmbient, groundAmbient, zenith, horizon, sunGlow, wind;
    std::array<vec4, kMaxLamps> lampPosition, lampColor;
  } block{{direction, world.seconds},
          {sun, haze},
          {ambient, night},
          {ambient * 0.62F + sun * 0.17F * sky.ambient, overcast},
          {clouded(palette.zenith, 0.7F), 0},
          {clouded(palette.horizon, 1.25F), 0},
          {clouded(palette.glow, 1.5F), 0},
          {weather.wind(), 0, 0}};
  const std::vector<scene::Lamp> lamps = lampsByDistance(world.scene, eye);
  for (std::size_t i = 0; i < std::min<std::size_t>(lamps.size(), kMaxLamps); ++i) {
    block.lampPosition[i] = {lamps[i].position, 0};
    block.lampColor[i] = {lamps[i].color * sky.lamps * (0.2F + 2.35F * std::max(night, 0.6F * overcast)), 0};
  }
  device.setGlobal("Light", block);
  return direction;
}

}  // namespace thaw::render
