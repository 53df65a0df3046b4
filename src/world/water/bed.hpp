#pragma once

#include "effects/snow/melt/ruts.hpp"
#include "effects/water/flow/flow.hpp"
#include "world/scene/scene.hpp"

/// The scene's ground, as the flow sees it.
namespace thaw::scene {

/// Water that runs out of this rectangle is gone.
Region fieldOfFlow(const Scene& scene);

/// The ground of one of the flow's pages: the top of the snow, lowered by its ruts and raised by whatever stands still
/// on it.
void sampleBed(const Scene& scene, ivec2 place, water::FlowGround& ground);

/// The ground round a body is soft, so that a trench can be dug from it. This is the world Y that digging can reach at
/// a point, or infinity where the soil is hard.
float softBankDownTo(const Scene& scene, vec2 point);

/// Has the flow sample its ground again wherever the ruts have changed since their revision `seen`.
void followRuts(const snow::Ruts& ruts, std::uint64_t seen, water::Flow& flow);

/// Whether a point is inside the outline that a body's surface is drawn to.
bool withinOutline(const Terrain& terrain, const WaterBody& body, vec2 point);

water::Basin basinOf(const Terrain& terrain, std::size_t body);

/// Points on the ground just inside a body's outline, from the lowest up. It spills there when its level is higher.
std::vector<vec3> rimOf(const Scene& scene, const WaterBody& body);

}  // namespace thaw::scene
