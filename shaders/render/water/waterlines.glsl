// A top-down map of where the water meets things: see render::Waterlines. Red falls from 1 at an object's waterline to 0
// at `reach` metres from it. Green rises with the distance from the shore, across shoreSpan(). Blue is the bed's
// depth in metres, up to 1.
#include "effects/water/material/disturbance.glsl"

uniform sampler2D uWaterlines;
layout(std140) uniform Waterlines { float reach; } waterlines;

const float kDryShare = 0.1;  // This much of the shore's span lies on land.

float shoreSpan(InteractionArea over) {
  const float kLeastMetres = 1.7;
  const float kShareOfArea = 0.04;
  return max(kLeastMetres, kShareOfArea / over.inverseSide);
}
