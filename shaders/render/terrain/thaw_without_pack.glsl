// The melt for an engine that has no snowpack, such as Godot. The law is the same, but there are no drifts and no
// shade, and the noise texture gives the ground's unevenness.
#include "common/noise.glsl"
#include "common/terrain_point.glsl"
#include "render/terrain/snow_left.glsl"

// `floorHeight` is the world Y of the lowlands.
SnowLeft snowLeftWithoutPack(sampler2D noise, float thaw, vec2 point, Terrain land, float floorHeight, float pixel) {
  const float kPatchesPerMetre = 0.21;
  const float kUnevenness = 0.6;
  const float kSnowLine = 35.0;
  vec3 patches = noiseAt(noise, point * kPatchesPerMetre).xyz * vec3(1.0, kPatchesPerMetre, kPatchesPerMetre);
  vec3 rate = vec3(1.0, 0.0, 0.0) - patches * (kUnevenness * unevennessShown(pixel));
  rate *= meltRateOn(land.slope, vec3(0.0, 1.0, 0.0), land.height - floorHeight - kSnowLine);
  return snowLeft(MeltState(meltedByThaw(thaw), 0.0, 0.0), thaw, vec3(land.cover, 0.0, 0.0), 0.0, rate);
}
