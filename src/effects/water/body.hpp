#pragma once

#include "effects/water/params.hpp"
#include "gl/device.hpp"
#include "world/scene/scene.hpp"

namespace thaw::water {

/// The wind's share of the surface, as effects/water/wind.glsl reads it.
struct Wind {
  vec2 direction{0, 1};
  float swell = 0;    ///< The highest that it lifts the surface, in metres.
  float ripples = 0;  ///< A typical slope.
  float seconds = 0;
  float rain = 0;  ///< How often a drop lands, 0 to 1.
  float dropStrength = 0;
  float unused = 0;

  Wind() = default;
  Wind(const params::Values& values, const Params& params, double time);
  void publish(gl::Device& device) const { device.publishBlock("WaterWind", *this); }
};

/// Half the size of the rectangle in which a body's surface is simulated and displaced.
inline vec2 extentOf(const scene::WaterBody& body) { return body.open ? body.size / 2.0F : body.reach(); }

/// The first body that lies, in part, under or in `box`; or null.
const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box);

/// Publishes what effects/water/body.glsl reads. The drawn surface stays within `lift` of its level.
void publishBody(gl::Device& device, const scene::Scene& scene, const scene::WaterBody& body, float lift = 0);

}  // namespace thaw::water
