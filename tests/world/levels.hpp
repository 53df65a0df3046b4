#pragma once

#include "world/scene/description.hpp"

namespace thaw::test {

/// A box that is ground, between two corners. It is then turned about its middle.
inline scene::ObjectSpec groundSlab(vec3 min, vec3 max, vec3 degrees = vec3(0)) {
  return {.model = "slab", .size = max - min, .position = (min + max) / 2.0F, .rotation = degrees, .ground = true};
}

/// A scene of groundSlab()s, which have sharp edges.
scene::Description levelOf(std::vector<scene::ObjectSpec> objects, scene::Landscape terrain = scene::Landscape::None);

}  // namespace thaw::test
