// The numbers that the current's C++ and its GLSL share. Both include this file.

const int kFlowPageSide = 32;  // Cells along a page.
const int kFlowCellsPerMetre = 8;
const float kFilmDepth = 0.001f;  // Water that is thinner than this many metres clings to the ground.
// Where the water below lies this many metres under a cell's bed, what leaves the cell falls through the air.
const float kBrinkDrop = 0.2f;
