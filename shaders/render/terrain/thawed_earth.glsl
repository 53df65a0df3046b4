// What the thaw uncovers. Snow shrinks to patches with rounded, wet edges, and between them lie mud and old grass.
// Trodden snow turns to slush.
#include "effects/snow/material/maps.glsl"
#include "render/terrain/bare_ground.glsl"
#include "render/terrain/snow_left.glsl"

struct ThawedEarth {
  BareGround ground;
  float slush;  // 1 on slush and mud.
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
ThawedEarth thawedEarth(SnowParams snow, sampler2D noise, SnowLeft melt, vec2 point, float pixel, float pressed, inout vec2 slope) {
  const vec3 kMud = vec3(0.13, 0.082, 0.05);
  const float kPatchFrequency = 0.21;
  const float kTuftFrequency = 1.5;
  const float kTuftHeight = 0.06;  // In full depths of snow, as are the next two.
  const float kBladeHeight = 0.008;
  const float kHidingDepth = 0.12;  // Fresh snow has hidden the grass when it is this deep.
  const mat2 kBladesFromGround = mat2(vec2(24.0, -1.5), vec2(2.0, 4.5));  // Snow has combed the old grass flat.
  const vec2 kBladeSlope = vec2(0.07, 0.02);
  const float kTuftSlope = 0.06;
  const float kThinningInMarks = 0.5;
  vec4 patches = noiseAt(noise, point * kPatchFrequency) * ramp(2.5, 0.8, pixel);
  vec4 tufts = noiseAt(noise, point * kTuftFrequency + 0.4 * patches.yz) * ramp(0.8, 0.2, pixel);
  vec4 blades = noiseAt(noise, kBladesFromGround * point + vec2(0.8 * tufts.x, 0.0)) * ramp(0.07, 0.025, pixel);

  // The snow's edge is where `left` is 0. The soil is uneven, so its tufts come through first.
  float thaw = melt.thaw;
  float left = melt.old + kTuftHeight * (tufts.x - 0.5) + kBladeHeight * blades.x - kThinningInMarks * pressed * thaw;
  float blur = 0.004 + 0.1 * pixel;
  float dusted = ramp(0.0, kHidingDepth, melt.fresh * (1.0 + 0.6 * tufts.x - 0.7 * blades.x));
  float bare = ramp(blur, -blur, left) * saturate(20.0 * thaw) * (1.0 - dusted);
  float begun = saturate(4.0 * thaw) * (1.0 - dusted);
  vec2 leftGradient = melt.gradient + kTuftHeight * kTuftFrequency * tufts.yz;
  leftGradient /= 1.0 + 3.0 * length(leftGradient);
  float bankSteepness = square(ramp(0.11, -0.02, left)) * 30.0 + ramp(0.5, 0.1, left) * 3.0;
  slope += mix(leftGradient * bankSteepness * min(snow.displacement, 0.2) * begun, blades.yz * kBladeSlope + tufts.yz * kTuftSlope, bare);
  float wetSnow = max(0.55 * ramp(0.035, 0.0, left), saturate(3.0 * pressed)) * begun;

  // Grass shows where the snow has been gone for a while.
  float grass = ramp(-0.05, -0.065, left + 0.17 * tufts.w + 0.05 * blades.x) * (1.0 - saturate(4.0 * pressed));
  vec3 color = mix(kMud, grassColor(patches, tufts, blades), grass) * (1.0 + 0.1 * tufts.w);
  return ThawedEarth(BareGround(color, bare), mix(wetSnow, 1.0 - grass, bare));
}

ThawedEarth withBareOnTop(ThawedEarth earth, BareGround bare) {
  return ThawedEarth(BareGround(mix(earth.ground.color, bare.color, bare.share), max(bare.share, earth.ground.share)), earth.slush);
}

void layBare(inout SnowSurface surface, ThawedEarth earth, MapSample maps) {
  const vec3 kSlushTint = vec3(0.55, 0.62, 0.68);
  const float kSlushSmoothness = 0.82;
  surface.albedo = mix(surface.albedo * mix(vec3(1.0), kSlushTint, earth.slush), earth.ground.color * maps.color, earth.ground.share);
  surface.smoothness = mix(mix(surface.smoothness, maps.smoothness, earth.ground.share), kSlushSmoothness, earth.slush);
  surface.translucency = 1.0 - earth.ground.share;
}
