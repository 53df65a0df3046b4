// Where the snow has melted. The mesh and the shading both follow this.
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "common/terrain.glsl"
#include "params/weather_block.glsl"

// The snow melts in patches, which follow noise of this frequency and weight.
const float kPatchFrequency = 0.21;
const float kPatchWeight = 0.62;

// Above 0 where snow is left, given that noise. It lasts on the heights.
float snowLeft(float noise, float height) {
  const float kMeltAtFullThaw = 1.45;
  const float kMetresToLast = 120.0;
  return 1.0 + kPatchWeight * noise - kMeltAtFullThaw * weather.thaw + max(height - terrainGrid.snowLine, 0.0) / kMetresToLast;
}

// The share of its depth that the snow has there. All of it settles a little as it thaws.
float depthLeft(float left) { return mix(1.0, smoothstep(-0.1, 0.5, left), saturate(3.0 * weather.thaw)) * (1.0 - 0.3 * weather.thaw); }
