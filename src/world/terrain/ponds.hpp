#pragma once

#include "world/scene/description.hpp"

namespace thaw::scene {

/// Whether a body is an oval pond, which is dug into the ground.
inline bool isDug(const WaterBody& body) { return !body.open && !body.fill; }

/// Whether digging a pond may change the ground in a region.
bool pondReaches(const WaterBody& pond, const Region& region);

struct DugGround {
  float height;
  float shore;  ///< As in Terrain::Sample, but it may be above 1.
  float kept;   ///< The share of the ground's own relief that is left.
};
/// The ground at a point where it was `height` high, once the ponds among `water` are dug.
DugGround withPondsDug(float height, const std::vector<WaterBody>& water, vec2 point);

/// The approximate signed distance to a pond's shoreline, in metres. It is negative inside the pond.
float shoreDistance(const WaterBody& pond, vec2 point);
/// Whether a point is in a pond or a lake, or on the first stretch of its bank. The bank always stands above the level,
/// and the water ends there, however low the ground beyond may be.
bool withinBank(const WaterBody& pond, vec2 point);

}  // namespace thaw::scene
