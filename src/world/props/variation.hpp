#pragma once

#include "world/scene/object.hpp"

namespace thaw::scene {

/// How one plant has grown, which sets it apart from others with the same mesh.
struct Variation {
  mat3 form{1};  ///< Its lean and proportions.
  vec3 tint{1};  ///< Linear.
};

/// It follows from where the plant stands, and changes smoothly as that does. One with a size of its own has none.
Variation variationOf(const Object& object);

}  // namespace thaw::scene
