// Rock shows where the ground is too steep for snow. Each function takes two noises, `broad` and `fine`.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "common/terrain_cover.glsl"
#include "common/terrain_point.glsl"
#include "render/terrain/bare_ground.glsl"

// The slope of noise that is folded where it crosses 0, which cuts a gully there.
vec2 gullySlope(vec4 noise, float sharpness) { return -clamp(sharpness * noise.x, -1.0, 1.0) * noise.yz; }

// Rugged land, which is seen from afar: gullies run down it, and the steep ribs between them are bare.
BareGround mountains(Terrain terrain, vec4 broad, vec4 fine, inout vec2 slope) {
  const vec3 kRockColor = vec3(0.11, 0.17, 0.38);
  const float kMostRock = 0.8;
  const float kBroadGullySlope = 0.2;
  const float kFineGullySlope = 0.08;
  const float kRibSlope = 0.65;
  float steep = smoothstep(0.1, 0.5, length(terrain.slope));
  slope += (gullySlope(broad, 14.0) * kBroadGullySlope + gullySlope(fine, 6.0) * kFineGullySlope) * steep * terrain.rugged;

  float ragged = 0.14 * fine.w - 0.25 * abs(broad.x) + 0.2 * slope.y;
  float rock = smoothstep(kRibSlope, kRibSlope + 0.07, length(slope) + ragged);
  float outOfGully = ramp(0.02, 0.07, abs(broad.x + 0.25 * fine.x) + 0.2 * fine.w);
  return BareGround(kRockColor, kMostRock * rock * outOfGully * terrain.rugged);
}

// Three random numbers for the block of rock that a point lies in. Blocks lie in beds, each shifted along the last.
vec3 rockBlock(vec3 place) {
  place.xz += floor(place.y) * vec2(0.37, 0.61);
  return hash3(ivec3(floor(place))) - 0.5;
}

// Steep ground whose shape the grid holds. As the snow thins, the rock's knobs come through it. The rock is broken into
// slabs and those into chips, each with a tilt and a shade of its own.
BareGround cliff(vec2 point, Terrain terrain, vec4 broad, vec4 fine, float pixel, inout vec2 slope) {
  const vec3 kDarkRock = vec3(0.11, 0.14, 0.25);
  const vec3 kLightRock = vec3(0.26, 0.3, 0.42);
  const vec3 kSlabsPerMetre = vec3(0.3, 0.7, 0.3);
  const float kChipsPerSlab = 4.3;
  const float kBlockTilt = 0.7;
  const float kLipWidth = 0.15;
  const float kLipSlope = 0.25;
  vec3 place = vec3(point.x, terrain.height, point.y) * kSlabsPerMetre + 0.8 * broad.wxw + 0.12 * fine.xwx;
  vec3 blocks = rockBlock(place) * ramp(1.2, 0.3, pixel) + 0.55 * rockBlock(place * kChipsPerSlab) * ramp(0.3, 0.06, pixel);

  float steepness = length(terrain.slope);
  float thinned = max(steepness - kSheddingSlope, 0.0) / (kBareSlope - kSheddingSlope);
  float knobs = 0.55 * broad.x + 0.25 * fine.x + 0.3 * blocks.z;
  float exposed = min(thinned - 0.55 + knobs, 8.0 * thinned - 0.5);
  float blur = min(0.01 + 0.15 * pixel, 0.3);
  float bare = ramp(-blur, blur, exposed);
  vec2 lip = -kLipSlope * ramp(-kLipWidth, 0.0, exposed) * (broad.yz + fine.yz);
  slope += mix(lip, (kBlockTilt * blocks.xy + 0.15 * (broad.yz + fine.yz)) * steepness, bare);
  return BareGround(mix(kDarkRock, kLightRock, saturate(0.45 + 0.4 * broad.w + 0.2 * fine.w + 0.5 * blocks.z)), bare);
}
