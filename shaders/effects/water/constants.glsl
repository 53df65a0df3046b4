// Numbers that both the C++ and the GLSL of the water need.
const int kFftGroupThreads = 128;
const int kFftPointsPerThread = 32;
const int kSourceTileSide = 8;  // In texels.
const int kCarryTileSide = 16;
const int kProbeGroupThreads = 32;

const float kSlowestCurrent = 0.04f;  // In m/s. Slower water carries nothing.

// Refraction moves a lookup by at most the picture's height over this, and reflection by half as much.
const int kBendsPerPicture = 16;

// A slope of 1 moves the view of the bed by this many metres, and by more for each metre down to the farthest bed.
const float kShallowWobble = 0.6f;
const float kWobblePerMetre = 0.5f;
const float kFarthestBed = 2.0f;
