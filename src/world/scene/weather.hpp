#pragma once

#include <algorithm>

#include "params/group.hpp"

namespace thaw::scene {

struct Weather : params::Group {
  float falling = number("weather.snowfall", 0, {0, 1},
                         "How hard it snows. Falling snow fills prints, grows caps and rings the water.");
  float raining = number("weather.rain", 0, {0, 1}, "How hard it rains. Rain rings the water.");
  float thaw =
      number("weather.thaw", 0, {0, 1},
             "How far the melt has already gone. It takes caps and thin snow first, and turns flakes to rain.");
  float windSpeed = number("weather.wind_speed", 0, {0, 20, "m/s"}, "Tilts flakes and cover, and raises small waves.");
  float windDirection =
      number("weather.wind_direction", 60, {0, 360, "°"}, "Where the wind blows to: 0 is +Z, 90 is +X.");
  float temperature = number("weather.temperature", 0, {-60, 40, "°C"},
                             "Of the air. Below 0 water freezes, and above 0 snow and ice melt.");
  float timeLapse =
      number("weather.time_lapse", 1, {1, 1e6F, "×"},
             "Seconds of snowfall, drifting, melting and freezing in each second. 3,600 shows a night in ten seconds.");

  /// The share of the snow that is dry. It falls to 0 in the first degree above freezing.
  float frozen = 1 - glm::smoothstep(0.0F, 1.0F, temperature);
  /// The snow and the rain that reach the ground, once the warmth and the thaw have turned flakes to rain. In a
  /// frost it snows, however far the thaw has gone.
  float snowfall = falling * frozen * (1 - thaw * glm::smoothstep(-1.0F, 0.0F, temperature));
  float rain = std::max(raining, falling - snowfall);

  /// Metres a second along X and Z.
  [[nodiscard]] vec2 wind() const { return headingVector(glm::radians(windDirection)) * windSpeed; }
};

}  // namespace thaw::scene
