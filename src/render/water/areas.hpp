#pragma once

#include "effects/water/grid.hpp"
#include "render/water/body.hpp"

/// Choosing the squares of water to simulate.
namespace thaw::render {

inline Region regionOf(const water::Grid& grid) { return {grid.origin, grid.origin + grid.side}; }

inline bool holds(const water::Grid& grid, const Region& region) {
  return glm::all(glm::lessThanEqual(grid.origin, region.min)) &&
         glm::all(glm::lessThanEqual(region.max, grid.origin + grid.side));
}

/// The square that holds all of a scene's water.
water::Grid gridOverAll(const scene::Scene& scene, const std::vector<Outline>& outlines, int resolution);

/// The middle of the water that a camera sees from closest, for a square of this `side` to lie round.
vec2 focusOf(const scene::Scene& scene, const scene::Camera& camera, float side);

}  // namespace thaw::render
