// Numbers that both the C++ and the GLSL of the ice's passes need.
const int kIceTableSide = 256;  // The pages that are drawn, along each side of a square.
const int kIceSlotSide = 34;    // A page's slot in the atlas also holds a cell of each neighbour, for bilinear filtering.

const int kFloeCorners = 8;
const int kFloePointsPerSide = 3;
const int kFloeRingPoints = kFloeCorners * kFloePointsPerSide;
const int kFloeRings = 3;  // Inside the top's rim, on it, and round the underside. The two middles come after them.

const int kIcicleSides = 7;
const int kIcicleRings = 13;  // Each has one vertex more than it has sides.
