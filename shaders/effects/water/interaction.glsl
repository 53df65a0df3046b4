// The interaction texture and its area as the inputs of a pass: see water::Simulation::inputs().
#include "effects/water/material/disturbance.glsl"

uniform sampler2D uInteraction;
layout(std140) uniform WaterArea { InteractionArea area; };
