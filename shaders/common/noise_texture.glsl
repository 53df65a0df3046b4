// Declares the noise texture, for shaders that bind it as an input instead of taking it as an argument.
#include "common/noise.glsl"

uniform sampler2D uNoise;

vec4 noiseAt(vec2 p) { return noiseAt(uNoise, p); }
