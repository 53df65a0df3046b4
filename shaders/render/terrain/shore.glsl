// At the shore the snow ends in a rounded bank, over a thin strip of shingle that is dark where it is wet.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "common/terrain_cover.glsl"
#include "common/terrain_point.glsl"
#include "params/snow.glsl"
#include "render/terrain/bare_ground.glsl"

struct Shingle {
  vec2 slope;
  float brightness;  // About 1.
};

// There is one pebble in each cell of a grid, which the noise bends. They gather in beds.
Shingle shingle(SnowParams snow, vec2 point, vec4 broad, vec4 fine, float pixel) {
  const float kCellsPerMetre = 7.5;
  const float kRowShift = 0.382;  // Shifting each row by its own amount hides the grid's columns.
  const float kLargestRadius = 0.44;
  const float kPebbleSlope = 0.8;
  const float kSandSlope = 0.05;
  const float kShadeRoundPebble = 0.3;
  vec2 grid = kCellsPerMetre * point + 0.9 * broad.yz + 0.16 * fine.xw;
  grid.x += kRowShift * square(mod(floor(grid.y), 16.0));
  vec3 random = hash3(ivec3(ivec2(floor(grid)), 0));
  float radius = kLargestRadius * saturate(random.z + 0.05 + 0.7 * broad.w) + 1e-3;
  vec2 fromCentre = (fract(grid) - mix(vec2(radius), vec2(1.0 - radius), random.xy)) / radius;
  float shown = ramp(0.07, 0.02, pixel) * ramp(0.08, 0.16, radius) * float(!snow.shoreMapGiven && !snow.shoreNormalMapGiven);
  float onPebble = ramp(1.0, 0.7, dot(fromCentre, fromCentre)) * shown;
  float nearPebble = ramp(1.7, 0.9, dot(fromCentre, fromCentre)) * shown;
  float sand = 1.0 + 0.12 * (broad.x + fine.x);
  return Shingle(kSandSlope * fine.yz - kPebbleSlope * fromCentre * onPebble,
                 sand - kShadeRoundPebble * nearPebble + onPebble * (0.1 + random.x));
}

// How far a point lies inside the snow's edge, in the units of Terrain::shore. Snow overhangs the water in smooth lobes, however
// gentle the bank is. Sand and mud, which let no light in, leave a wide beach.
float insideSnowEdge(Terrain terrain, vec4 broad, vec4 fine, float translucent) {
  const float kWaterline = -0.3;
  const float kStripMetres = 0.07;
  const float kTallestStrip = 0.14;
  const float kShorePerMetre = 5.0;  // Of height.
  float steepness = length(terrain.slope);
  float strip = min(kStripMetres * kShorePerMetre * steepness, kTallestStrip) * (1.0 - 0.7 * broad.x - 0.2 * fine.w) - 0.04 * broad.w;
  float bank = min(terrain.shore - kWaterline - strip, snowHeldOn(steepness) - 0.05 + 0.3 * broad.x);
  float beach = min(terrain.shore, terrain.cover) - 0.05 + 0.5 * clamp(broad.x, -0.9, 0.6) + 0.07 * fine.w;
  return mix(beach, bank, translucent);
}

// `broad` and `fine` are two noises.
BareGround shore(SnowParams snow, vec2 point, Terrain terrain, vec4 broad, vec4 fine, float pixel, inout vec2 slope) {
  const float kLipWidth = 0.55;  // In units of Terrain::shore, as is `snowy`.
  const float kLipSteepening = 2.6;
  const float kShadeUnderLip = 0.3;
  const float kMostGlaze = 0.55;
  float translucent = ramp(0.2, 0.6, snow.subsurface);
  float snowy = insideSnowEdge(terrain, broad, fine, translucent);
  float blur = 0.004 + 1.2 * pixel;
  float bare = ramp(blur, -blur, snowy);
  float lip = square(saturate(1.0 - snowy / kLipWidth)) * (1.0 - bare);
  Shingle stones = shingle(snow, point, broad, fine, pixel);
  slope += lip * (kLipSteepening * terrain.slope + 0.3 * broad.yz) + bare * stones.slope;

  float damp = ramp(0.7, -0.05, terrain.shore) * ramp(-1.9, -0.6, terrain.shore);
  vec3 dampTint = 0.22 + mix(0.32, 0.95, translucent) * snow.subsurfaceColor;  // A bank of snow casts its glow on the strip.
  vec3 color = snow.shoreColor * stones.brightness * mix(vec3(1.0), dampTint, damp) * (1.0 - kShadeUnderLip * ramp(-0.14, 0.0, snowy));
  // The foot of the bank has drawn water up, and is glazed.
  float glazed = square(saturate(1.0 - 5.0 * snowy)) * min(snow.subsurface, 1.0);
  vec3 ice = snow.color * (0.1 + 0.8 * snow.subsurfaceColor);
  const float kSlushOnStrip = 0.45;
  color = mix(color, ice, kSlushOnStrip * translucent * ramp(-0.35, -0.05, snowy));
  return BareGround(mix(ice, color, bare), max(bare, kMostGlaze * glazed));
}
