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

/// A number that picks the pattern of an object's cover. It comes from what the object is, and not from its id or its
/// place, so the pattern stays when the object is moved, or when a scene is saved without an earlier object.
std::uint32_t patternOf(const ObjectSpec& spec);

}  // namespace thaw::scene
