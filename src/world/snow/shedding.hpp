#pragma once

#include "world/scene/object.hpp"

namespace thaw::scene {

/// A part of an object's cover, on its way to the ground.
struct FallingSnow {
  vec3 edge;     ///< Where it leaves the object.
  vec2 way;      ///< The unit vector along which it does.
  float volume;  ///< Cubic metres.
  float leaves;  ///< Seconds from now.
};

/// Where a cover that is `depth` thick slides off an object. It lies on the faces that see the sky and are not steep.
std::vector<FallingSnow> slideOff(const Object& object, float depth);

}  // namespace thaw::scene
