#pragma once

#include "base/math.hpp"

namespace thaw::water {

/// As sheet.glsl has them.
extern const float kIceDensity;
extern const float kFreeboard;
extern const float kIceBearsSnowAt;

/// No ice grows thicker than this, in metres.
inline constexpr float kThickestIce = 5;
/// Thinner ice than this is a skin, which stops and carries nothing.
inline constexpr float kThinnestIce = 0.003F;

/// How far water must rise to tear ice of this thickness from its banks.
inline float riseThatBreaks(float thickness) { return glm::max(0.02F, 0.7F * thickness); }

/// What a stretch of weather does to bare ice on still water.
struct Exposure {
  double frost = 0;  ///< What it adds to the square of the thickness, in m². That is Stefan's law.
  double melt = 0;   ///< The metres that it takes off.
  double days = 0;

  /// `growth` is Stefan's coefficient, in cm over the root of °C·days. `sun` is from 0 to 1.
  static Exposure of(float temperature, float sun, float growth, double seconds);
  /// What is left of it under so many metres of snow.
  [[nodiscard]] Exposure under(float snow) const;
  [[nodiscard]] bool isIdle() const { return frost == 0 && melt == 0; }
  Exposure operator+(const Exposure& other) const {
    return {frost + other.frost, melt + other.melt, days + other.days};
  }
  Exposure operator-(const Exposure& other) const {
    return {frost - other.frost, melt - other.melt, days - other.days};
  }
};

/// The ice of a whole pond, lake or sea. Its thickness at any place follows from the water's depth there, so its cost
/// does not follow its area.
struct Sheet {
  float thickness = 0;  ///< Metres, far from the shore.
  float peak = 0;       ///< The thickest that it has been, which says how far out it has crept.
  float moat = 0;       ///< How many more metres have melted at the shore.
  float age = 0;        ///< Days.

  /// One that is equally thick everywhere.
  static Sheet laid(float thickness);
  /// `lost` is growth that is too little for a float to hold, and is kept for the next call.
  void weather(const Exposure& exposure, double& lost);
  [[nodiscard]] float at(float depth) const;
  /// Whether it is so young that places which froze early are still much thicker than the rest.
  [[nodiscard]] bool isCreeping() const;
};

/// A spot that freezes and melts by itself, by the same law as a sheet.
struct IceSpot {
  float depth;
  float shelter;  ///< From 0 in the open to 1 against a reed, where it freezes at once.
  float speed;    ///< Of the current.

  /// From 0 in still water to 1 in water that runs too fast to freeze.
  [[nodiscard]] float rush() const;
  /// `chill` is the frost that open water has taken so far.
  void weather(const Exposure& exposure, float& thickness, float& chill) const;
};

}  // namespace thaw::water
