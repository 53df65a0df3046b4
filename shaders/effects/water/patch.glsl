// All that is known of the surface at one pixel, whichever side it is seen from.
#pragma option RAIN
#pragma option LOW
#include "common/math.glsl"
#include "common/roofs.glsl"
#include "common/view.glsl"
#include "params/water_block.glsl"
#include "common/view.glsl"
#include "effects/water/lift.glsl"
#include "effects/water/rain.glsl"
#include "effects/water/tile.glsl"
#include "effects/water/waterlines.glsl"

uniform sampler2D uRippleSlopes;

struct Patch {
  vec3 position;
  vec3 toEye;
  float footprint;  // The metres of surface that the pixel covers: between its width and its depth.
  Disturbance disturbance;
  float curvatureBase;  // The sum of the disturbance's slopes, before distance fades them.
  Surroundings surroundings;
  vec4 broadNoise;  // A feature every few metres.
  vec2 rippleTurn;  // The cosine and sine of the wind ripples' phase.
  vec2 windSlope;   // With the rain's.
  vec2 ringSlope;   // Of what has a shape to show: disturbances and rain.
  vec3 normal;
};

// One of the tile's textures, from -0.5 to 0.5. The noise bends the tile, which hides its repeats.
vec2 ripplesAt(sampler2D part, vec2 point, Patch here) {
  vec2 place = (point + here.broadNoise.xw * (water.normalMapGiven ? 0.0 : 0.5)) * windAxes() - vec2(water.flowSpeed * wind.seconds, 0.0);
  vec4 texel = textureLod(part, place / water.normalMapSize, 0.0) - 0.5;
  return texel.xy * here.rippleTurn.x + texel.zw * here.rippleTurn.y;
}

// 1 where pixels are much smaller than `metres`, and 0 where they are much larger.
float resolved(Patch here, float metres) { return 1.0 / (1.0 + square(here.footprint / metres)); }

Patch patchAt(vec3 ray, float distance) {
  Patch here;
  here.position = view.eye + ray * distance;
  here.toEye = -normalize(ray);
  here.footprint = distance / (view.focalPixels * view.sharpness) * inversesqrt(max(abs(here.toEye.y), 0.02));
  vec2 point = here.position.xz;
  here.disturbance = disturbanceAt(point);
  here.curvatureBase = here.disturbance.slope.x + here.disturbance.slope.y;
  here.disturbance.slope *= resolved(here, max(2.0 * area.texel, 0.12));
  here.surroundings = surroundingsAt(point);
  here.broadNoise = noiseAt(point * 0.23 - wind.direction * wind.seconds * 0.03);
  float phase = 2.1 * wind.seconds + 2.0 * here.broadNoise.x;
  here.rippleTurn = water.normalMapGiven ? vec2(1.0, 0.0) : vec2(cos(phase), sin(phase));

  // Gusts ruffle some of the water and leave the rest nearly still, until the wind is strong.
  float gust = 0.2 + 9.0 * wind.ripples + ramp(0.0, 0.55, here.broadNoise.w);
  vec2 ripples = ripplesAt(uRippleSlopes, point, here) * kSlopeSpan;
  ripples = windAxes() * (ripples * vec2(1.0, water.normalMapGiven ? 1.0 : 0.7)) * resolved(here, 0.12);
  here.windSlope = ripples * (water.normalMapGiven ? kMappedSlope * water.windWaves : wind.ripples * gust);
  // The blur's hump is smooth, so as in the tutorial its strength deepens the normal map.
  if (water.solverChoice == 1) here.disturbance.slope += ripples * 0.3 * sqrt(saturate(here.disturbance.height / max(water.waveHeight, 1e-4)));
  if (LOW == 0) here.windSlope += swellAt(point).yz * (1.0 + 50.0 * wind.swell) * resolved(here, 0.6);
  here.ringSlope = here.disturbance.slope * water.interactNormalStrength;
  vec2 slope = here.windSlope + here.ringSlope;
  if (RAIN == 1) {
    vec2 rain = underRoof(here.position + vec3(0.0, body.lift, 0.0)) ? vec2(0.0) : rainSlope(point) * resolved(here, 0.07);
    here.windSlope += rain;
    here.ringSlope += rain;
    slope += rain;
  }
  here.normal = normalFromSlope(slope);
  return here;
}
