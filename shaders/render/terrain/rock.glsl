// Rock shows where the ground is too steep for snow. Each function takes two noises, `broad` and `fine`.
#include "common/math.glsl"
#include "common/terrain.glsl"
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

// Steep ground whose shape the grid holds. As the snow thins, the rock's knobs come through it, and ledges keep some.
BareGround cliff(Terrain terrain, vec4 broad, vec4 fine, float pixel, inout vec2 slope) {
  const vec3 kDarkRock = vec3(0.085, 0.1, 0.17);
  const vec3 kLightRock = vec3(0.2, 0.2, 0.25);
  const float kBroadCrackSlope = 0.45;
  const float kFineCrackSlope = 0.3;
  const float kLipWidth = 0.2;
  const float kLipSlope = 0.5;
  float steepness = length(terrain.slope);
  float thinned = saturate((steepness - kSheddingSlope) / (kBareSlope - kSheddingSlope));
  float knobs = clamp(0.9 * broad.x + 0.4 * fine.x, -0.65, 0.4);
  float exposed = min(thinned - 0.45 + knobs + 0.3 * max(steepness - kBareSlope, 0.0), 8.0 * thinned - 0.5);
  float blur = min(0.015 + 0.12 * pixel, 0.3);
  float bare = ramp(-blur, blur, exposed);
  vec2 cracks = gullySlope(vec4(broad.w, broad.zy, 0.0), 25.0) * kBroadCrackSlope + gullySlope(fine, 12.0) * kFineCrackSlope;
  vec2 lip = -kLipSlope * ramp(-kLipWidth, 0.0, exposed) * (broad.yz + fine.yz);
  slope += mix(lip, cracks * max(steepness, 1.0), bare);
  return BareGround(mix(kDarkRock, kLightRock, saturate(0.5 + 0.8 * broad.w + 0.5 * fine.w)), bare);
}
