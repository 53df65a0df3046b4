#pragma once

#include "params/group.hpp"

namespace thaw::scene {

struct Weather : params::Group {
  float snowfall = number("weather.snowfall", 0, {0, 1}, "How hard it snows. Falling snow fills prints.");
  float rain = number("weather.rain", 0, {0, 1}, "How hard it rains. Rain rings the water.");
  float windSpeed = number("weather.wind_speed", 0, {0, 20, "m/s"}, "Tilts flakes and cover, and raises small waves.");
  float windDirection =
      number("weather.wind_direction", 60, {0, 360, "°"}, "Where the wind blows to: 0 is +Z, 90 is +X.");

  /// Metres a second along X and Z.
  [[nodiscard]] vec2 wind() const { return headingVector(glm::radians(windDirection)) * windSpeed; }
};

}  // namespace thaw::scene
