#include "engine/settings.hpp"

#include "effects/snow/params.hpp"
#include "effects/water/ice/params.hpp"
#include "render/sky/daylight.hpp"
#include "world/scene/weather.hpp"

namespace thaw::engine {
namespace {

/// A day's melt follows the sun's whole path, so it does not change with the hour that is shown.
vec3 meltingSunAt(const params::Values& values, float hour) {
  constexpr float kLowestSlope = 0.25F;
  render::SkyParams sky{values};
  sky.timeOfDay = hour;
  const vec3 sun = render::timeOfDayLight(sky).sunDirection;
  return glm::normalize(vec3(sun.x, std::max(sun.y, kLowestSlope), sun.z));
}

}  // namespace

scene::Snowpack::Settings packSettingsOf(const params::Values& values) {
  constexpr float kHeaviestSnowfall = 0.04F / 3600;  // Metres a second.
  constexpr float kSteepest = 89;
  constexpr float kStrongWind = 10;
  const snow::PackParams pack{values};
  const scene::Weather weather{values};
  const auto slopeOf = [&](float degrees) { return std::tan(glm::radians(std::min(degrees, kSteepest))); };
  // Drifting grows with the square of the wind's speed over the threshold. Wet snow does not drift.
  const float over = std::max(weather.windSpeed - snow::PackParams::kDriftingWind, 0.0F) /
                     (kStrongWind - snow::PackParams::kDriftingWind);
  return {pack.push,
          pack.density,
          {slopeOf(pack.repose), slopeOf(std::max(pack.repose, snow::FieldParams{values}.wallAngle))},
          {weather.snowfall * kHeaviestSnowfall, 2 * pack.drift * over * over * weather.frozen,
           headingVector(glm::radians(weather.windDirection))},
          weather.timeLapse,
          weather.thaw,
          weather.temperature,
          {meltingSunAt(values, 10), meltingSunAt(values, 12), meltingSunAt(values, 14)}};
}

scene::Ice::Settings iceSettingsOf(const params::Values& values) {
  const water::IceParams ice{values};
  const scene::Weather weather{values};
  const render::SkyParams sky{values};
  const render::Daylight light = render::timeOfDayLight(sky);
  const float sun = std::clamp(light.sunDirection.y * (1 - light.night) * sky.sunStrength, 0.0F, 1.0F);
  return {ice.thickness, ice.growth, ice.strength, weather.temperature, sun, weather.timeLapse, weather.wind()};
}

}  // namespace thaw::engine
