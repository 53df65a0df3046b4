#include "common/math.glsl"
#include "render/water/constants.glsl"

// How far the flow's mesh lies above the water's edge, by FlowTexel::cover.
float wetBandLift(float cover) { return kWetBandHeight * saturate(1.8 - 2.0 * cover); }
