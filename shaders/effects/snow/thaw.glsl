// Where the snow has melted.
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "params/weather_block.glsl"

const float kPatchFrequency = 0.21;

// Above 0 where snow is left, given the noise at kPatchFrequency. It lasts on the heights.
float snowLeft(float noise, float height) { return 1.0 + 0.62 * noise - 1.45 * weather.thaw + max(height - 35.0, 0.0) / 120.0; }

// The share of its depth that it has there.
float depthLeft(float left) { return mix(1.0, smoothstep(-0.1, 0.5, left), saturate(3.0 * weather.thaw)) * (1.0 - 0.3 * weather.thaw); }
