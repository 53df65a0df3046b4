// All that is known of the surface at one pixel, whichever side it is seen from.
#pragma option RAIN
#pragma option LOW
#include "common/math.glsl"
#include "common/view.glsl"
#include "params/water.glsl"
#include "water/lift.glsl"
#include "water/rain.glsl"
#include "water/tile.glsl"
#include "water/waterlines.glsl"

uniform sampler2D uRipples;

struct Patch {
  vec3 position;
  vec3 toEye;
  float footprint;  // The metres of surface that the pixel covers: between its width and its depth.
  Disturbance disturbance;
  Surroundings surroundings;
  vec4 broadNoise;  // A feature every few metres.
  vec2 windSlope;   // With the rain's.
  vec3 normal;
};

vec4 broadNoiseAt(vec2 point) { return noiseAt(point * 0.23 - wind.direction * wind.seconds * 0.03); }

// The noise bends the tile, which hides its repeats.
vec2 tileUv(vec2 point, vec4 broadNoise) {
  return ((point + broadNoise.xw * 0.5) * windAxes() - vec2(water.flowSpeed * wind.seconds, 0.0)) / kTileMetres;
}

Patch patchAt(vec3 ray, float distance) {
  Patch here;
  here.position = view.eye + ray * distance;
  here.toEye = -normalize(ray);
  here.footprint = distance / view.focalPixels * inversesqrt(max(abs(here.toEye.y), 0.02));
  vec2 point = here.position.xz;
  here.disturbance = disturbanceAt(point);
  here.disturbance.slope /= 1.0 + square(here.footprint / (2.0 * area.texel));
  here.surroundings = surroundingsAt(point);
  here.broadNoise = broadNoiseAt(point);

  // Gusts ruffle some of the water and leave the rest nearly still.
  float gust = 0.35 + ramp(-0.15, 0.55, here.broadNoise.w);
  vec2 ripples = (textureLod(uRipples, tileUv(point, here.broadNoise), 0.0).xy - 0.5) * kSlopeSpan;
  here.windSlope = windAxes() * ripples * wind.ripples * gust / (1.0 + square(here.footprint / 0.12));
#if !LOW
  here.windSlope += swellAt(point).yz / (1.0 + square(here.footprint / 0.6));
#endif
#if RAIN
  here.windSlope += rainSlope(point) * (1.0 - here.surroundings.shelter) / (1.0 + square(here.footprint / 0.04));
#endif
  here.normal = normalFromSlope(here.windSlope + here.disturbance.slope * water.interactNormalStrength);
  return here;
}
