// The shared part of compute shaders that run once for each pixel: see dispatchOver() in gl/per_pixel.hpp.
#include "common/constants.glsl"

layout(local_size_x = kPixelsPerGroup, local_size_y = 1) in;

uniform ivec2 uFirstPixel;

// This invocation's pixel. It may lie past the picture's edge, where imageStore() does nothing.
ivec2 thisPixel() { return uFirstPixel + ivec2(gl_GlobalInvocationID.xy); }
