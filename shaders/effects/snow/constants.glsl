// The numbers that the snow's C++ and its GLSL share. Both include this file.

const int kPageSide = 32;  // Texels of ground in a page.
// Texels in a slot. A slot repeats one texel of its neighbours before the page and two after it, so that neither the
// normal pass nor bilinear filtering ever reads outside it.
const int kPageStride = kPageSide + 3;
const int kMostLevels = 4;
const int kLevelRatio = 3;  // Each level's texels are this many times as wide as those of the one before.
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
