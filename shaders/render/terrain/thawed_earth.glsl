// What the thaw uncovers. Snow shrinks to patches with rounded, wet edges, and between them lie mud, puddles and old
// grass. Trodden snow turns to slush.
#include "effects/snow/material/maps.glsl"
#include "render/terrain/bare_ground.glsl"
#include "render/terrain/melting.glsl"

struct ThawedEarth {
  BareGround ground;
  float slush;  // 1 on slush and mud, and 2 in a puddle.
};

// `patches`, `tufts` and `blades` are noises, from the broadest to the finest.
vec3 grassColor(vec4 patches, vec4 tufts, vec4 blades) {
  const vec3 kGreen = vec3(0.1, 0.22, 0.06);
  const vec3 kStraw = vec3(0.36, 0.32, 0.12);
  vec3 color = mix(kGreen, kStraw, ramp(-0.6, 0.9, patches.w + 0.45 * tufts.x + 0.15 * blades.w));
  float blade = blades.x + 0.3 * tufts.w;
  float highlight = 0.4 * ramp(0.3, 0.38, blade);
  float gap = 0.28 * ramp(-0.36, -0.44, blade);
  return color * (1.0 + highlight - gap);
}

// `pressed` is the depth of any mark. It adds its relief to `slope`.
ThawedEarth thawedEarth(SnowParams snow, sampler2D noise, Melting melting, vec2 point, float height, float pixel, float pressed, inout vec2 slope) {
  const vec3 kMud = vec3(0.13, 0.082, 0.05);
  const vec3 kPuddle = vec3(0.13, 0.33, 0.55);
  const float kTuftFrequency = 1.5;
  const float kTuftWeight = 0.07;
  const mat2 kBladesFromGround = mat2(vec2(24.0, -1.5), vec2(2.0, 4.5));  // Snow has combed the old grass flat.
  const vec2 kBladeSlope = vec2(0.07, 0.02);
  const float kTuftSlope = 0.06;
  const float kMeltInMarks = 0.5;
  vec4 patches = noiseAt(noise, point * kPatchFrequency) * ramp(2.5, 0.8, pixel);
  vec4 tufts = noiseAt(noise, point * kTuftFrequency + 0.4 * patches.yz) * ramp(0.8, 0.2, pixel);
  vec4 blades = noiseAt(noise, kBladesFromGround * point + vec2(0.8 * tufts.x, 0.0)) * ramp(0.07, 0.025, pixel);

  // The snow's edge is where `left` is 0.
  float left = snowLeft(melting, patches.x, height) + kTuftWeight * tufts.x + 0.006 * blades.x - kMeltInMarks * pressed * melting.thaw;
  float blur = 0.004 + 0.1 * pixel;
  float bare = ramp(blur, -blur, left) * saturate(20.0 * melting.thaw);
  float begun = saturate(4.0 * melting.thaw);
  vec2 leftGradient = kPatchWeight * kPatchFrequency * patches.yz + kTuftWeight * kTuftFrequency * tufts.yz;
  float bankSteepness = square(ramp(0.11, -0.02, left)) * 24.0 + ramp(0.5, 0.1, left) * 2.5;
  slope += mix(leftGradient * bankSteepness * snow.displacement * begun, blades.yz * kBladeSlope + tufts.yz * kTuftSlope, bare);
  float wetSnow = max(0.55 * ramp(0.035, 0.0, left), saturate(3.0 * pressed)) * begun;

  // Grass shows where the snow has been gone for a while, and meltwater stands in the lowest of the mud.
  float wetness = left + 0.17 * tufts.w + 0.05 * blades.x;
  float grass = ramp(-0.05, -0.065, wetness) * (1.0 - saturate(4.0 * pressed));
  float lowness = wetness - 0.012 * blades.x - 0.9 * left + 0.5 * pressed;
  float puddle = ramp(0.045, 0.06, lowness) * ramp(-0.01, -0.04, left) * (1.0 - grass);
  slope *= 1.0 - 0.9 * puddle * bare;

  vec3 mud = mix(kMud, kPuddle * (1.2 + 0.5 * tufts.x), puddle);
  vec3 color = mix(mud, grassColor(patches, tufts, blades), grass) * (1.0 + 0.1 * tufts.w);
  return ThawedEarth(BareGround(color, bare), mix(wetSnow, 1.0 - grass + puddle, bare));
}

ThawedEarth withBareOnTop(ThawedEarth earth, BareGround bare) {
  return ThawedEarth(BareGround(mix(earth.ground.color, bare.color, bare.share), max(bare.share, earth.ground.share)), earth.slush);
}

void layBare(inout SnowSurface surface, ThawedEarth earth, MapSample maps) {
  const vec3 kSlushTint = vec3(0.55, 0.62, 0.68);
  const float kSlushSmoothness = 0.82;
  const float kPuddleSmoothness = 0.99;
  float slush = min(earth.slush, 1.0);
  float puddle = max(earth.slush - 1.0, 0.0);
  surface.albedo = mix(surface.albedo * mix(vec3(1.0), kSlushTint, slush), earth.ground.color * maps.color, earth.ground.share);
  surface.smoothness = mix(mix(surface.smoothness, maps.smoothness, earth.ground.share), kSlushSmoothness, slush);
  surface.smoothness += (kPuddleSmoothness - kSlushSmoothness) * puddle;
  surface.translucency = 1.0 - earth.ground.share;
}
