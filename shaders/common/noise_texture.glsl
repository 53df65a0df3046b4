// The noise as an input, for the shaders that run passes.
#include "common/noise.glsl"

uniform sampler2D uNoise;

vec4 noiseAt(vec2 p) { return noiseAt(uNoise, p); }
