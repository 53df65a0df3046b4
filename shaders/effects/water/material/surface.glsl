// The shape of the surface at one pixel: the scrolling normal map, bent by disturbances, the swell and the rain.
// The material starts here, and goes on in above.glsl or below.glsl.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "effects/water/material/disturbance.glsl"
#include "effects/water/material/normal_map.glsl"
#include "effects/water/material/rain.glsl"
#include "effects/water/material/screen.glsl"

// What the material leaves out to save time. A caller that passes constants gets a shader without the unused code.
struct WaterFeatures {
  bool detail;  // The swell's slope, fine foam, sparks, caustics and shafts.
  bool rain;
  bool foam;
  bool refraction;
};

const float kNothingNear = 1000.0;

// What the caller knows about a pixel.
struct WaterPixel {
  vec2 uv;
  float eyeDepth;   // Of the surface, in metres along the view's axis.
  float level;      // The height of calm water.
  float sun;        // 1 in the sun and 0 in shadow.
  bool sheltered;   // A roof keeps the rain off.
  float bedDepth;   // Metres straight down. Anything over 1 may be given as 1.
  float toShore;    // Metres along the surface, or kNothingNear.
  float toObject;   // The same to what stands in the water. Where it is negative, the depth difference stands in.
  float openWater;  // From 0 beside what stands in the water to 1 well clear of it.
};

// What running water adds to the surface: see current.glsl. On still water it is all 0.
struct CurrentLook {
  float share;      // How far the current's own edge and noise replace a pond's.
  vec2 tilt;        // The slope of the surface without its ripples.
  float foam;       // How thick it is, from 0 to 1.
  float speed;
  vec4 streaks;     // Noise that travels with the water and is drawn out along it,
  vec4 froth;       // and finer noise that only travels.
  vec3 curvature;   // Of the ripples that it carries.
  vec3 wetLoss;     // The share of its colour that the bed loses by being wet.
  vec4 image;       // A reflection, and how far it replaces the mirrored scene.
};

struct WaterSurface {
  vec3 position;
  vec3 toEye;
  vec3 normal;
  float pixelMetres;      // How much of the surface the pixel covers.
  Disturbance disturbance;
  float convexity;        // How sharply the disturbance curves over a crest, in 1/m.
  vec2 disturbanceSlope;  // As it is drawn: without what is too fine for the pixel.
  vec2 windSlope;         // Of the normal map, the swell and the rain.
  vec2 ringSlope;         // Of what has a shape to show: disturbances and rain.
  vec4 broadNoise;        // It has a feature every few metres.
  CurrentLook current;
};

// 1 where pixels are much smaller than `metres`, and 0 where they are much larger. Detail fades by this, and so cannot shimmer.
float resolved(WaterSurface surface, float metres) { return 1.0 / (1.0 + square(surface.pixelMetres / metres)); }

WaterSurface waterSurface(WaterParams water, WaterFeatures features, Wind wind, InteractionArea area, Screen screen, WaterPixel pixel,
                          sampler2D interaction, sampler2D normalMap, sampler2D noise) {
  const float kRippleMetres = 0.12;
  const float kSwellMetres = 0.6;
  const float kRainRingMetres = 0.07;

  WaterSurface surface;
  vec3 ray = rayThrough(screen, pixel.uv);
  surface.position = screen.eye + ray * pixel.eyeDepth;
  surface.toEye = -normalize(ray);
  surface.pixelMetres = pixel.eyeDepth / screen.focalPixels * inversesqrt(max(abs(surface.toEye.y), 0.02));
  surface.current = CurrentLook(0.0, vec2(0.0), 0.0, 0.0, vec4(0.0), vec4(0.0), vec3(0.0), vec3(0.0), vec4(0.0));
  vec2 point = surface.position.xz;

  // 1. The interaction texture.
  surface.disturbance = disturbanceAt(interaction, area, point);
  vec2 slope = surface.disturbance.slope;
  vec2 uphill = normalize(slope + vec2(1e-6, 0.0));  // A crest runs across this.
  surface.convexity = -dot(slopeChange(interaction, area, point, slope, uphill, 1.0), uphill);
  surface.disturbanceSlope = slope * resolved(surface, max(2.0 * area.texel, kRippleMetres));

  // 2. The normal map. Gusts ruffle some of the water and leave the rest nearly still, until the wind is strong.
  const float kGustsPerMetre = 0.23;
  const float kGustsPerSecond = 0.03;
  const float kLeastRuffle = 0.2;
  const float kRuffleByWind = 9.0;
  const float kCrosswindSlope = 0.7;
  surface.broadNoise = noiseAt(noise, point * kGustsPerMetre - wind.direction * wind.seconds * kGustsPerSecond);
  float gust = kLeastRuffle + kRuffleByWind * wind.ripples + ramp(0.0, 0.55, surface.broadNoise.w);
  vec2 ripples = normalMapAt(normalMap, water, wind, point, surface.broadNoise) * kSlopeSpan;
  ripples = windAxes(wind) * (ripples * vec2(1.0, water.normalMapGiven ? 1.0 : kCrosswindSlope)) * resolved(surface, kRippleMetres);
  surface.windSlope = ripples * (water.normalMapGiven ? kImageSlope * water.windWaves : wind.ripples * gust);

  // 3. The blur solver's hump is smooth, so as in the tutorial its strength deepens the normal map.
  const float kDeepening = 0.3;
  float strength = saturate(surface.disturbance.height / max(water.waveHeight, 1e-4));
  if (water.solverChoice == kWaterSolverBlur) surface.disturbanceSlope += ripples * kDeepening * sqrt(strength);
  surface.ringSlope = surface.disturbanceSlope * water.interactNormalStrength;

  // 4. The swell, which is shaded steeper than it is, and the rain.
  const float kSwellExaggeration = 50.0;  // For each metre of its height.
  if (features.detail) surface.windSlope += swellAt(wind, point).yz * (1.0 + kSwellExaggeration * wind.swell) * resolved(surface, kSwellMetres);
  slope = surface.windSlope + surface.ringSlope;
  if (features.rain) {
    vec2 rain = pixel.sheltered ? vec2(0.0) : rainSlope(wind, point) * resolved(surface, kRainRingMetres);
    surface.windSlope += rain;
    surface.ringSlope += rain;
    slope += rain;
  }
  surface.normal = normalFromSlope(slope);
  return surface;
}
