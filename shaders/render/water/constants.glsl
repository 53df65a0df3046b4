// Numbers that both the C++ and the GLSL of the water's passes need.
const int kHorizonMetres = 4000;  // Open water reaches this far.
const int kShorePoints = 64;      // In the outline of a pond.
const int kCellsInTexel = 32;     // A lake's outline has a bit for each cell of the terrain.

// The fine interaction texture takes over from the coarse one between these shares of its side, in from its edge.
const float kFadeStartsAt = 0.04f;
const float kFadeEndsAt = 0.14f;
