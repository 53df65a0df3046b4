// The numbers that the snow's C++ and its GLSL share. Both include this file.

const int kPageSide = 32;  // Texels of ground in a page.
// Texels in a slot. A slot repeats one texel of its neighbours before the page and two after it, so that neither the
// normal pass nor bilinear filtering ever reads outside it.
const int kPageStride = kPageSide + 3;
const int kMostLevels = 4;
const int kLevelRatio = 3;  // Each level's texels are this many times as wide as those of the one before.
const float kCoarseEnoughTexel = 0.15f;  // No level follows one whose texels are this wide, in metres.
const int kWidestSpan = kLevelRatio * kLevelRatio * kLevelRatio;

// What a brush does to the snow.
const int kPressLine = 0;
const int kPressImprint = 1;
const int kSmoothAway = 2;

// The bytes of the shapes texture that stand for no slope or curvature, and for no depth.
const float kZeroSlopeByte = 128.0f;
const float kZeroDepthByte = 55.0f;

const float kFaintestContact = 0.02f;  // A texel of an imprint that presses less than this has no walls.
const float kMostSweepSamples = 8.0f;  // One brush places its imprint at most this many times.
const float kCoarsestSamples = 5.0f;   // A texel of the coarsest level averages this many samples along each side.
const float kWidestSingleSample = 0.08f;  // Between those, a texel wider than this many metres averages four.

const float kSteepestWallAngle = 89.0f;
const float kSteepestWallSlope = 200.0f;  // In strength a metre.
const float kLeastDisplacement = 0.01f;   // Walls are cut for snow at least this deep, in metres.
const float kBermSpread = 1.15f;          // A lip, with its clumps, reaches this many times its width.
const float kBareRimReach = 0.012f;       // With no lip, a crumbled rim still reaches this far, in metres.

const int kBrushSide = 64;            // Of a brush's image, in texels.
const float kImageRadius = 0.16f;     // An image's imprint is made at this radius, and a stamp scales it.
const float kImageStrength = 0.6f;    // Its walls are cut for a press of this strength, and scale with each stamp's.
const float kMostWallTexels = 96.0f;  // Walls that reach farther than this are made with larger texels.
const float kSpareWall = 0.02f;       // They reach this many metres past the lip.
