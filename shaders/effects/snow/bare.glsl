// The ground where it has no snow: the shore, far rock, and what the thaw uncovers. Each function returns
// the bare colour in rgb and how much of it shows in a, and adds its relief to `slope`.
#include "common/terrain.glsl"
#include "params/snow_block.glsl"
#include "effects/snow/kinds.glsl"
#include "effects/snow/thaw.glsl"

// Gullies run down the mountains, whose steep ribs show rock.
vec4 farLand(Terrain terrain, vec4 broad, vec4 fine, float far, inout vec2 slope) {
  float steep = smoothstep(0.1, 0.5, length(terrain.slope));
  slope -= (clamp(14.0 * broad.x, -1.0, 1.0) * broad.yz * 0.2 + clamp(6.0 * fine.x, -1.0, 1.0) * fine.yz * 0.08) * steep * far;
  float rock = smoothstep(0.5, 0.57, length(slope) - 0.25 * abs(broad.x) + 0.14 * fine.w - terrain.height / 1100.0 + 0.2 * slope.y - 0.5 * ramp(110.0, 30.0, terrain.height));
  // Snow lies along the gullies.
  rock *= ramp(0.02, 0.07, abs(broad.x + 0.25 * fine.x) + 0.2 * fine.w);
  return vec4(vec3(0.11, 0.17, 0.38), 0.8 * rock * far);
}

// At the shore the snow ends in a ragged lip, on shingle that is dark where it is wet.
vec4 shore(vec2 point, Terrain terrain, vec4 broad, vec4 fine, float pixel, inout vec2 slope) {
  float snowy = terrain.shore - 0.05 + 0.5 * clamp(broad.x, -0.9, 0.6) + 0.07 * fine.w;
  float bare = ramp(0.003 + 0.6 * pixel, -0.003 - 0.6 * pixel, snowy);
  float lip = ramp(0.3, 0.0, snowy) * (1.0 - bare);
  // One pebble to a cell of a grid, which the noise bends. They gather in beds.
  vec2 grid = 7.5 * point + 0.9 * broad.yz + 0.16 * fine.xw;
  grid.x += 0.382 * square(mod(floor(grid.y), 16.0));
  vec3 own = hash3(ivec3(floor(grid), 0));
  float radius = 0.44 * saturate(own.z + 0.05 + 0.7 * broad.w) + 1e-3;
  vec2 across = (fract(grid) - mix(vec2(radius), vec2(1.0 - radius), own.xy)) / radius;
  float shown = ramp(0.07, 0.02, pixel) * ramp(0.08, 0.16, radius);
  float pebble = ramp(1.0, 0.7, dot(across, across)) * shown;
  slope += lip * lip * (2.6 * terrain.slope + 0.4 * broad.yz) + bare * (0.05 * fine.yz - 0.8 * across * pebble);
  float damp = ramp(0.7, -0.05, terrain.shore) * ramp(-1.9, -0.6, terrain.shore);
  vec3 color = snow.shoreColor * (1.0 + 0.12 * broad.x + 0.12 * fine.x - 0.3 * ramp(1.7, 0.9, dot(across, across)) * shown + pebble * (0.1 + own.x));
  color *= mix(vec3(1.0), 0.22 + 0.32 * snow.subsurfaceColor, damp) * (1.0 - 0.5 * ramp(-0.14, 0.0, snowy));
  // The lip's face is glazed with ice, and shades the stones under it.
  float glazed = ramp(0.15, 0.07, snowy + 0.04 * fine.x) * min(snow.subsurface, 1.0);
  return vec4(mix(snow.color * (0.1 + 0.8 * snow.subsurfaceColor), color, bare), max(bare, 0.75 * glazed));
}

// The two never meet, so they share their noise.
vec4 bareGround(int kind, vec2 point, Terrain terrain, float pixel, inout vec2 slope) {
  if (kind == kSnow || kind == kFreshSnow) return vec4(0.0);
  if (kind == kAnyGround && terrain.cover > kFullCover && length(point) < kNearestRock) return vec4(0.0);
  float far = smoothstep(kNearestRock, 260.0, length(point));
  // Sliding it with the height keeps it from being drawn out down a cliff.
  point += far * terrain.height * vec2(0.45, -0.5);
  float frequency = far > 0.0 ? 1.0 / 62.0 : 0.9;
  vec4 broad = noiseAt(point * frequency) * (far > 0.0 ? 1.0 : ramp(0.9, 0.3, pixel));
  vec4 fine = noiseAt(point * (far > 0.0 ? 1.0 / 20.0 : 8.0) + 0.3 * broad.yz) * (far > 0.0 ? 1.0 : ramp(0.11, 0.03, pixel));
  if (kind == kBed) return vec4(shore(point, terrain, broad, fine, pixel, slope).rgb, 1.0);
  if (kind == kFarLand || far > 0.0 && terrain.cover > kFullCover) return farLand(terrain, broad, fine, far, slope);
  return shore(point, terrain, broad, fine, pixel, slope);
}

// Snow shrinks to patches with rounded, wet edges, between which earth and old grass show. Trodden snow turns to slush.
// `slush` is 1 on slush and mud, and 2 in a puddle.
vec4 thawedGround(vec2 point, float height, float pixel, float pressed, inout vec2 slope, out float slush) {
  vec4 patches = noiseAt(point * kPatchFrequency) * ramp(2.5, 0.8, pixel);
  vec4 tufts = noiseAt(point * 1.5 + 0.4 * patches.yz) * ramp(0.8, 0.2, pixel);
  // Snow has combed the old grass flat, in swirls.
  vec4 blades = noiseAt(mat2(24.0, -1.5, 2.0, 4.5) * point + vec2(0.8 * tufts.x, 0.0)) * ramp(0.07, 0.025, pixel);
  float left = snowLeft(patches.x, height) + 0.07 * tufts.x + 0.006 * blades.x - 0.5 * pressed * weather.thaw;
  float begun = saturate(4.0 * weather.thaw);
  float bare = ramp(0.004 + 0.1 * pixel, -0.004 - 0.1 * pixel, left) * saturate(20.0 * weather.thaw);
  vec2 gradient = 0.62 * kPatchFrequency * patches.yz + 0.07 * 1.5 * tufts.yz;
  float bank = square(ramp(0.11, -0.02, left)) * 24.0 + ramp(0.5, 0.1, left) * 2.5;
  slope += mix(gradient * bank * snow.displacement * begun, blades.yz * vec2(0.07, 0.02) + tufts.yz * 0.06, bare);
  slush = max(0.55 * ramp(0.035, 0.0, left), saturate(3.0 * pressed)) * begun;

  float lush = left + 0.17 * tufts.w + 0.05 * blades.x;
  float grown = ramp(-0.05, -0.065, lush) * (1.0 - saturate(4.0 * pressed));
  vec3 grass = mix(vec3(0.1, 0.22, 0.06), vec3(0.36, 0.32, 0.12), ramp(-0.6, 0.9, patches.w + 0.45 * tufts.x + 0.15 * blades.w));
  float tuft = blades.x + 0.3 * tufts.w;
  grass *= 1.0 + 0.4 * ramp(0.3, 0.38, tuft) - 0.28 * ramp(-0.36, -0.44, tuft);
  // Meltwater stands in the lowest of the mud.
  float puddle = ramp(0.045, 0.06, lush - 0.012 * blades.x - 0.9 * left + 0.5 * pressed) * ramp(-0.01, -0.04, left) * (1.0 - grown);
  slush = mix(slush, 1.0 - grown + puddle, bare);
  slope *= 1.0 - 0.9 * puddle * bare;
  return vec4(mix(mix(vec3(0.13, 0.082, 0.05), vec3(0.13, 0.33, 0.55) * (1.2 + 0.5 * tufts.x), puddle), grass, grown) * (1.0 + 0.1 * tufts.w), bare);
}
