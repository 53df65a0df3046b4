// Numbers that both the C++ and the GLSL of the water need.
const int kFftGroupThreads = 128;
const int kFftPointsPerThread = 32;
const int kSourceTileSide = 8;  // In texels.
const int kProbeGroupThreads = 32;

// Refraction moves a lookup by at most the picture's height over this, and reflection by half as much.
const int kBendsPerPicture = 16;
