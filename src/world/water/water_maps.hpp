#pragma once

#include "base/image.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// The rectangle that holds all of a scene's water, or that of the first open water.
Region regionOfWater(const Scene& scene);

/// Metres of liquid water over a region. Rows run to +Z.
FloatImage waterDepthMap(const Scene& scene, const Region& region);
/// Its velocity along X and Z.
FloatImage waterFlowMap(const Scene& scene, const Region& region);
/// Metres, floes included.
FloatImage iceThicknessMap(const Scene& scene, const Region& region);

}  // namespace thaw::scene
