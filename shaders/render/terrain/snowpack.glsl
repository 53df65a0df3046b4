// The snowpack on the ground.
#include "common/noise_texture.glsl"
#include "common/terrain.glsl"
#include "effects/snow/pack/pack.glsl"
#include "params/snow_block.glsl"
#include "render/terrain/bare_ground.glsl"

// The pack belongs to the highest snow, so the terrain under a level has only a share of it.
Pack shareOf(Pack pack, float share) { return Pack(pack.lift * share, pack.slope * share, pack.broken * share); }

Terrain withPack(Terrain terrain, Pack pack) {
  terrain.height += pack.lift;
  terrain.slope += pack.slope;
  terrain.cover = coverWithPack(terrain.cover, pack, snow.displacement);
  return terrain;
}

// What broken snow adds to the slope: clods with creases between them, and crumbs on those.
vec2 clodSlope(vec2 point, float pixel) {
  const vec2 kClodsPerMetre = vec2(7.0, 21.0);
  const vec2 kSteepness = vec2(0.42, 0.2);
  vec2 shown = vec2(ramp(0.7, 0.2, pixel * kClodsPerMetre.x), ramp(0.7, 0.2, pixel * kClodsPerMetre.y)) * kSteepness;
  vec4 clod = noiseAt(point * kClodsPerMetre.x);
  vec4 crumb = noiseAt(point * kClodsPerMetre.y + 0.3 * clod.yz);
  return clod.yz * clamp(7.0 * clod.x + 1.2, -1.0, 1.0) * shown.x + crumb.yz * shown.y;
}

// The soil where the snow has been scraped off it. `depth` is what is left, in metres. Snow stays in its hollows.
BareGround scrapedSoil(vec2 point, float depth, float lift, float pixel) {
  const float kRoughness = 0.011;  // Metres.
  const float kFrost = 0.04;
  vec4 patches = noiseAt(point * 2.3);
  vec4 grit = noiseAt(point * 11.0) * ramp(0.07, 0.025, pixel);
  float left = depth + kRoughness * (0.7 * patches.x + grit.x);
  float blur = 0.001 + 0.08 * pixel;
  vec3 color = mix(snow.shoreColor * (0.55 + 0.15 * patches.w + 0.25 * grit.w), snow.color, kFrost + 0.12 * ramp(-0.004, 0.006, left));
  return BareGround(color, ramp(0.004 + blur, 0.004 - blur, left) * ramp(0.0, -0.003, lift));
}
