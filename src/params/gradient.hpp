#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/image.hpp"

namespace thaw::params {

/// Colours along a line from 0 to 1. As text it is a list of stops: "#3a4a7a 0, #ffffff 1".
struct Gradient {
  struct Stop {
    vec3 color;  ///< sRGB.
    float position;
  };
  static constexpr std::size_t kMostStops = 32;

  /// In order of position. Two stops at one position make a hard edge.
  std::vector<Stop> stops;

  /// Stops that give no position are spread evenly. Throws BadInput.
  static Gradient parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  /// Colours are mixed in sRGB, as a paint program mixes them.
  [[nodiscard]] vec3 colorAt(float position) const;
  /// One row of sRGB pixels.
  [[nodiscard]] Image image() const;
};

/// A gradient that a parameter offers by name.
struct NamedGradient {
  std::string_view name;
  std::string_view stops;
};

/// Whether the text is meant as a list of stops: it starts with a colour, and does not end as a file's name does.
bool isListOfStops(std::string_view text);

}  // namespace thaw::params
