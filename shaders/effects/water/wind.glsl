// The wind as the input of a pass: see water::Wind.
#include "effects/water/material/wind.glsl"

layout(std140) uniform WaterWind { Wind wind; };
