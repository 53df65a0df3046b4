#include "render/sky/daylight.hpp"

#include <algorithm>
#include <array>

#include "base/color.hpp"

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

/// How far a chosen colour replaces the hour's own. It rises from 0 at the default, so that there is no jump there.
float takeover(vec3 chosen, vec3 defaultSrgb) {
  constexpr float kDistanceToReplace = 0.2F;
  return std::min(glm::distance(chosen, linearFromSrgb(defaultSrgb)) / kDistanceToReplace, 1.0F);
}

/// The chosen colour, made as much darker or brighter as the hour's own is than the default.
vec3 recolored(vec3 own, vec3 chosen, vec3 defaultSrgb) {
  return glm::mix(own, chosen * luminance(own) / luminance(linearFromSrgb(defaultSrgb)), takeover(chosen, defaultSrgb));
}

}  // namespace

Daylight timeOfDayLight(const SkyParams& sky) {
  // The air close by is bluer than the horizon, whose light has come a long way.
  constexpr vec3 kNearAirTint{0.44F, 0.68F, 1};
  const auto daily = [](float hour) { return 55 * std::cos((hour - 12) * kPi / 12); };
  const float height = std::min(sky.sunElevation + daily(sky.timeOfDay) - daily(15), 90.0F);
  const float bearing = sky.sunDirection + 15 * (sky.timeOfDay - 15);
  const Palette palette = paletteAt(height);
  // The moon rises where the sun set, while neither gives light.
  const float elevation = glm::radians(height > -2 ? std::max(height, 1.0F) : 4 - 16 * std::atan((height + 2) / 5));
  return {.sunDirection = atHeight(headingVector(glm::radians(bearing)) * std::cos(elevation), std::sin(elevation)),
          .sun = palette.sun,
          .skyAmbient = palette.skyAmbient,
          .zenith = palette.zenith,
          .horizon = palette.horizon,
          .glow = palette.glow,
          .nearAirTint = kNearAirTint,
          .night = glm::smoothstep(0.0F, -10.0F, height)};
}

Daylight withChosenColors(Daylight light, const SkyParams& sky) {
  // These are the shares of a change that reach the ambient light, and the glow round the sun.
  constexpr float kZenithInAmbient = 0.65F;
  constexpr float kHorizonInAmbient = 0.25F;
  constexpr float kSunInGlow = 0.4F;
  constexpr float kHorizonInGlow = 0.8F;
  constexpr float kPlainNearAir = 0.8F;
  const Daylight own = light;
  light.sun = recolored(own.sun, sky.sunColor, SkyParams::kSunColor);
  light.horizon = recolored(own.horizon, sky.hazeColor, SkyParams::kHazeColor);
  light.nearAirTint = glm::mix(own.nearAirTint, vec3(kPlainNearAir), takeover(sky.hazeColor, SkyParams::kHazeColor));
  const vec3 horizonChange = light.horizon - own.horizon;
  light.glow = glm::max(own.glow + kSunInGlow * (light.sun - own.sun) + kHorizonInGlow * horizonChange, 0.0F);
  if (!sky.panorama.empty()) return light;
  light.zenith = recolored(own.zenith, sky.skyColor, SkyParams::kSkyColor);
  light.skyAmbient = glm::max(
      own.skyAmbient + kZenithInAmbient * (light.zenith - own.zenith) + kHorizonInAmbient * horizonChange, 0.0F);
  return light;
}

}  // namespace thaw::render
