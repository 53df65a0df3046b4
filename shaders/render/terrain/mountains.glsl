// The far mountains: gullies run down them, and their steep ribs show rock.
#include "common/math.glsl"
#include "common/terrain.glsl"
#include "render/terrain/bare_ground.glsl"

// Rock starts this many metres from the origin, and has its full strength from the second.
const float kNearestRock = 170.0;
const float kFullRock = 260.0;

// The slope of noise that is folded where it crosses 0, which cuts a gully there.
vec2 gullySlope(vec4 noise, float sharpness) { return -clamp(sharpness * noise.x, -1.0, 1.0) * noise.yz; }

// `broad` and `fine` are two noises, and `amount` fades the mountains in.
BareGround mountains(Terrain terrain, vec4 broad, vec4 fine, float amount, inout vec2 slope) {
  const vec3 kRockColor = vec3(0.11, 0.17, 0.38);
  const float kMostRock = 0.8;
  const float kBroadGullySlope = 0.2;
  const float kFineGullySlope = 0.08;
  const float kRockSlope = 0.5;             // Snow does not hold on anything steeper,
  const float kMetresPerSlope = 1100.0;     // though it holds a little better with height.
  const vec2 kFoothills = vec2(30.0, 110.0);  // Rock comes in between these heights.
  float steep = smoothstep(0.1, 0.5, length(terrain.slope));
  slope += (gullySlope(broad, 14.0) * kBroadGullySlope + gullySlope(fine, 6.0) * kFineGullySlope) * steep * amount;

  float ragged = 0.14 * fine.w - 0.25 * abs(broad.x) + 0.2 * slope.y;
  float held = terrain.height / kMetresPerSlope + 0.5 * ramp(kFoothills.y, kFoothills.x, terrain.height);
  float rock = smoothstep(kRockSlope, kRockSlope + 0.07, length(slope) + ragged - held);
  float outOfGully = ramp(0.02, 0.07, abs(broad.x + 0.25 * fine.x) + 0.2 * fine.w);
  return BareGround(kRockColor, kMostRock * rock * outOfGully * amount);
}
