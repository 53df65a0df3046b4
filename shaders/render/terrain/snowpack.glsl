// The snowpack on the ground.
#include "common/noise_texture.glsl"
#include "common/terrain.glsl"
#include "effects/snow/pack/clods.glsl"
#include "effects/snow/pack/pack.glsl"
#include "params/snow_block.glsl"
#include "render/terrain/bare_ground.glsl"

// The pack belongs to the highest snow, so the terrain under a level has only a share of it.
Pack shareOf(Pack pack, float share) { return Pack(pack.lift * share, pack.slope * share, pack.broken * share); }

uniform float uIced;  // 1 while snow may lie on ice.

// The share of the pack that lies on the terrain, and not on the ice over it.
float shareAshore(Terrain terrain) {
  const vec2 kShoresOfFading = vec2(-0.35, -0.8);
  return 1.0 - uIced * ramp(kShoresOfFading.x, kShoresOfFading.y, terrain.shore);
}

Terrain withPack(Terrain terrain, Pack pack) {
  terrain.height += pack.lift;
  terrain.slope += pack.slope;
  terrain.cover = coverWithPack(terrain.cover, pack, snow.displacement);
  return terrain;
}

// Clods, and crumbs on those. XY is what they add to the `slope`, and Z is 1 in the creases between them.
vec3 clodRelief(vec3 position, vec2 slope, float pixel, float amount) {
  const vec2 kClodsPerMetre = vec2(6.5, 17.0);
  const vec2 kSteepness = vec2(0.7, 0.35);
  const vec2 kShade = vec2(0.7, 0.3);
  const float kRagsPerMetre = 21.0;
  const float kRaggedness = 0.012;  // Metres.
  const float kRagSlope = 0.07;
  const vec2 kSlant = vec2(0.83, -0.61);  // With it the noise varies up a wall too.
  vec2 shown = vec2(ramp(0.6, 0.2, pixel * kClodsPerMetre.x), ramp(0.6, 0.2, pixel * kClodsPerMetre.y)) * amount;
  vec4 rags = noiseAt((position.xz + position.y * kSlant) * kRagsPerMetre) * shown.y;
  position += kRaggedness * rags.xwx * vec3(1.0, 1.0, -1.0);
  Clods clods = clodsAt(position, kClodsPerMetre.x, shown.x > 0.0 ? 8 : 0);
  Clods crumbs = clodsAt(position, kClodsPerMetre.y, shown.y > 0.0 ? 8 : 0);
  // Crumbs gather between the clods.
  shown.y *= 0.45 + 0.55 * clods.crease;
  vec3 gradient = clods.gradient * (kSteepness.x * shown.x) + crumbs.gradient * (kSteepness.y * shown.y);
  gradient.xz += kRagSlope * rags.yz;
  vec3 normal = normalFromSlope(slope);
  vec3 bent = normal - gradient + normal * dot(normal, gradient);
  return vec3(-bent.xz / max(bent.y, 0.3 * normal.y) - slope, saturate(dot(vec2(clods.crease, crumbs.crease), kShade * shown)));
}

// The soil where the snow has been scraped off it. `depth` is what is left, in metres. Snow stays in its hollows.
BareGround scrapedSoil(vec2 point, float depth, float lift, float pixel) {
  const float kRoughness = 0.011;  // Metres.
  const float kFrost = 0.05;
  vec4 patches = noiseAt(point * 1.3);
  vec4 smears = noiseAt(point * 5.3 + 0.2 * patches.yz) * ramp(0.14, 0.05, pixel);
  vec4 grit = noiseAt(point * 23.0 + 0.2 * smears.yz) * ramp(0.04, 0.012, pixel);
  float left = depth + kRoughness * (0.8 * patches.x + 0.6 * smears.x + 0.6 * grit.x);
  float blur = 0.003 + 0.1 * pixel;
  vec3 earth = snow.shoreColor * (0.45 + 0.12 * patches.w + 0.1 * smears.w + 0.2 * grit.w);
  vec3 color = mix(earth, snow.color, kFrost + 0.25 * square(ramp(-0.012, 0.008, left)));
  return BareGround(color, ramp(0.005 + blur, 0.005 - blur, left) * ramp(0.0, -0.003, lift));
}
