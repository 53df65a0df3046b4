#pragma once

#include "world/scene/scene.hpp"

namespace thaw::render {

/// A polygon round all of a body that the ground leaves wet. No work is spent outside it.
struct Shore {
  std::vector<vec2> outline;
  Box bounds;  ///< Of the outline, at height 0.

  Shore(const scene::Terrain& terrain, const scene::WaterBody& body);
};

}  // namespace thaw::render
