// The tile of wind ripples that water/ripples.frag draws. Its X runs downwind, and a typical slope in it is 1.
#include "water/wind.glsl"

const float kTileMetres = 5.0;
const float kSlopeSpan = 6.0;
const float kCurvatureSpan = 56.0;
