// Numbers that both the C++ and the GLSL of the water's passes need.
const int kHorizonMetres = 4000;  // Open water reaches this far.
const int kShorePoints = 64;      // In the outline of a pond.
const int kCellsInTexel = 32;     // A lake's outline has a bit for each cell of the terrain.

// The flow's mesh turns up at its edge by this many metres, so that its pixels include the wet band round the water.
const float kWetBandHeight = 0.025f;
// It is also raised by this many pixels, so that a coarse mesh of the ground cannot hide thin water.
const float kFlowLiftPixels = 0.5f;

// The fine interaction texture takes over from the coarse one between these shares of its side, in from its edge.
const float kFadeStartsAt = 0.04f;
const float kFadeEndsAt = 0.14f;
