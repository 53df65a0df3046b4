// The numbers that C++ and GLSL share, beyond those of one effect. base/math.hpp includes this file too.

const float kGravity = 9.81f;
const float kNoisePeriod = 32.0f;  // The noise texture repeats after this many units.
const int kMaxLamps = 4;
const int kCascades = 3;           // Of the sun's shadow map.
const int kPixelsPerGroup = 64;    // In the compute shaders that run once for each pixel.
const float kOcclusionRadius = 1.8f;  // In metres: an object darkens the ground this far from itself.
