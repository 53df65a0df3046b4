// Shades one speck of render::Spray. Each function gives premultiplied light.
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "render/splash/constants.glsl"

in vec2 vCorner;
in float vAboveWater;
flat in int vKind;
flat in vec4 vShareSeedRadiusAndOpacity;
flat in vec3 vLit;
flat in vec3 vShaded;
out vec4 oColor;

// A bead with a bright rim and a spark, through whose middle the scene shows. A small one is simply white.
vec4 drop(float fromMiddle, float pixel) {
  float large = ramp(0.5, 0.2, pixel);
  float clear = large * ramp(0.85, 0.45, fromMiddle) * ramp(0.2, 0.4, distance(vCorner, vec2(-0.25, 0.3)));
  return mix(vec4(1.1 * vLit, 1.0), vec4(vShaded, 1.0) * 0.6, 0.75 * clear) * ramp(1.0, 1.0 - min(1.5 * pixel, 0.6), fromMiddle);
}

// A lump that is lit from above, and crumbles into flecks as it ages.
vec4 froth(float fromMiddle, float pixel, float share, vec4 coarse, vec4 fine) {
  float solid = 0.85 - fromMiddle * fromMiddle + 0.35 * coarse.x + (0.25 + 0.7 * share) * fine.x - 1.15 * share * share;
  float soft = 0.1 + pixel;
  float top = saturate(0.6 + 0.55 * vCorner.y - 0.12 * coarse.z + 0.3 * fine.w + 0.15 * vAboveWater);
  return vec4(mix(vShaded, vLit, 0.2 + 0.8 * top), 1.0) * (0.9 * ramp(0.0, 2.0 * soft, solid) * ramp(1.0, 0.85, fromMiddle) * ramp(-0.15, 0.2, vAboveWater));
}

vec4 mist(float fromMiddle, float share, vec4 coarse) {
  const float kDensest = 0.2;
  const vec3 kScatteredBlue = vec3(0.78, 0.95, 1.2);
  float density = square(saturate(1.0 - fromMiddle * fromMiddle)) * saturate(0.7 + 0.6 * coarse.x);
  return vec4(vLit * kScatteredBlue, 1.0) * (kDensest * density * ramp(0.0, 0.15, share) * ramp(1.0, 0.15, share) * ramp(0.0, 0.5, vAboveWater));
}

// A few ripples, each with a pale back and a dark face.
vec4 ring(float fromMiddle, float pixel, float share, vec4 coarse) {
  const float kRipples = 3.0;
  float wave = sin(2.0 * kPi * kRipples * fromMiddle * fromMiddle) * ramp(0.3, 0.75, fromMiddle) * ramp(1.0, 0.88, fromMiddle);
  const vec3 kPaleBack = vec3(0.45, 0.9, 1.1);
  float strength = (1.0 - share * share) * (1.0 - share) * ramp(0.3, 0.06, pixel) * saturate(0.75 + 0.7 * coarse.x);
  return (wave > 0.0 ? vec4(vLit * kPaleBack, 1.0) * (0.5 * wave * wave) : vec4(0.5 * vShaded, 1.0) * (-0.3 * wave)) * strength;
}

// A raft of foam. Holes open in it until only threads are left, and then those break.
vec4 foam(float fromMiddle, float pixelMetres, float share, vec4 coarse, vec4 fine, float strength) {
  float thickness = strength * saturate(1.25 - 1.25 * fromMiddle + 0.5 * coarse.w) * ramp(1.0, 0.8, fromMiddle) * (1.0 - share) * ramp(0.0, 0.04, share);
  float veins = min(abs(coarse.x + 0.2 * fine.w) + 0.02, 0.085 + 0.9 * abs(fine.x));
  float soft = 0.03 + 2.5 * pixelMetres;
  return vec4(vLit, 1.0) * (mix(0.45, 0.9, saturate(1.3 * thickness)) * ramp(0.0, soft, 0.28 * thickness - veins));
}

void main() {
  float share = vShareSeedRadiusAndOpacity.x;
  float radius = vShareSeedRadiusAndOpacity.z;
  float opacity = vShareSeedRadiusAndOpacity.w;
  float fromMiddle = length(vCorner);
  float pixel = max(length(dFdx(vCorner)), length(dFdy(vCorner)));  // In radii.
  vec2 seed = vShareSeedRadiusAndOpacity.y * vec2(1.0, 7.0);
  float scale = vKind == kFoam ? 3.2 : vKind == kMist ? 1.1 : 1.8;
  vec4 coarse = noiseAt(vCorner * scale + seed + vec2(0.0, -0.5 * share));
  vec4 fine = noiseAt(vCorner * scale * 3.1 + seed.yx + 0.2 * coarse.yz) * ramp(0.5, 0.12, pixel);
  if (vKind == kDrop) {
    oColor = drop(fromMiddle, pixel) * opacity;
  } else if (vKind == kMist) {
    oColor = mist(fromMiddle, share, coarse) * opacity;
  } else if (vKind == kRing) {
    oColor = ring(fromMiddle, pixel, share, coarse) * opacity;
  } else if (vKind == kFoam) {
    oColor = foam(fromMiddle, pixel * radius, share, coarse, fine, opacity);
  } else {
    oColor = froth(fromMiddle, pixel, share, coarse, fine) * opacity;
  }
}
