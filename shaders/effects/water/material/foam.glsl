// Foam where the water touches things, in lines off the shore, in trails and on crests. They add, so none can erase another.
#include "effects/water/material/surface.glsl"

// Two layers of moving noise, as noiseAt() gives them. Both fade to 0 with distance.
struct FoamNoise {
  vec4 coarse;
  vec4 fine;
  float strength;  // How much of them is left.
};

// 1 where `metres` is under `width`, with an edge that takes `softness` of that width.
float foamBand(WaterSurface surface, float metres, float width, float softness) {
  float soft = softness * width + min(softness * 8.0, 1.0) * surface.pixelMetres;
  return saturate(0.5 + (width - metres) / (0.8 * soft + 1e-6)) * saturate(width / (0.5 * surface.pixelMetres));
}

// The tutorial's foam: a band where the scene comes close to the surface. A collar is crisp. A shore's foam is a soft wash that
// swells and shrinks, with holes in its outer half.
float contactFoam(WaterParams water, WaterSurface surface, FoamNoise noise, float metres, bool onShore) {
  const float kShoreSoftening = 4.0;
  float shoreUnevenness = 0.55 * noise.coarse.x + 0.3 * surface.broadNoise.w - 0.9 * abs(noise.fine.w) - 0.15;
  float collarUnevenness = 0.6 * (noise.coarse.x + noise.fine.x) - 0.5;
  float unevenness = (onShore ? shoreUnevenness : collarUnevenness) + 0.15 * noise.fine.x;
  float softness = water.foamSoftness * (onShore ? mix(1.0, kShoreSoftening, water.foamNoise) : 1.0);
  float opacity = onShore ? 1.0 - water.foamNoise * saturate(0.45 - 0.5 * noise.coarse.x) : 1.0;
  return opacity * foamBand(surface, metres, water.foamDistance * max(1.0 + water.foamNoise * unevenness, 0.0), softness);
}

// Faint lines drift in to the shore, swelling as they come, and taper to nothing where the noise is low.
float shoreLines(WaterParams water, WaterSurface surface, FoamNoise noise, float offShore, float seconds) {
  const float kSpacing = 0.3;
  const float kLinesPerSecond = 0.15;
  const float kWidest = 0.04;
  const float kWander = 0.3;
  const float kContrast = 1.6;
  const float kFarthest = 0.85;
  const float kOpacity = 0.6;
  float phase = offShore / kSpacing + seconds * kLinesPerSecond + noise.coarse.w * kWander + 0.07 * noise.fine.x + surface.broadNoise.x;
  // Each line shows where its neighbours do not.
  float presence = saturate(0.15 + (fract(0.5 * phase) < 0.5 ? kContrast : -kContrast) * noise.coarse.x + 0.4 * noise.fine.w);
  float line = foamBand(surface, abs(fract(phase) - 0.5) * kSpacing, kWidest * water.shoreLines * presence, 4.0 * water.foamSoftness);
  return line * kOpacity * saturate(1.0 - offShore / kFarthest);
}

// The interaction texture's foam. Holes of two sizes open in it as it thins, until only lace is left.
float trailFoam(WaterParams water, WaterSurface surface, FoamNoise noise) {
  const float kBlurThickness = 0.5;  // The tutorial's foam is never more than lace.
  const float kEvenHoles = 0.3;
  const float kThinOpacity = 0.55;
  float thickness = surface.disturbance.foam * (water.solverChoice == kWaterSolverBlur ? kBlurThickness : 1.0);
  float veins = abs(noise.fine.w + 0.4 * noise.coarse.w);
  float holes = 0.05 + 1.3 * veins + 0.2 * saturate(0.5 + noise.fine.x + noise.coarse.x);
  holes = mix(kEvenHoles, holes, water.foamNoise * noise.strength);
  float cover = (0.55 + 0.3 * thickness) * thickness;
  float edge = 0.02 + 0.2 * water.foamSoftness + 1.5 * surface.pixelMetres;
  return saturate((cover - holes) / edge) * mix(kThinOpacity, 1.0, thickness);
}

// The foam that a current carries. Thin foam is threads that the current has drawn out. Thick foam is a net, whose holes close.
float whiteWater(WaterParams water, WaterSurface surface, float toObject) {
  const float kFringeOpacity = 0.5;
  const float kCollarMetres = 0.04;
  const float kCollarFoam = 0.45;
  const float kThreads = 0.11;
  const float kEvenHoles = 0.45;
  CurrentLook current = surface.current;
  float fast = ramp(0.1, 0.9, current.speed);
  float collar = kCollarFoam * fast * saturate(1.0 - toObject / kCollarMetres);
  float thickness = saturate(min(water.trailFoam, 1.5) * (mix(current.foam, sqrt(current.foam), 0.5) + kThreads * fast + collar));
  // A noise over its gradient is the distance to where it is 0, so these lines keep an even width.
  float threads = abs(current.streaks.x + 0.13 * current.froth.x) / (0.35 + length(current.streaks.yz));
  float net = abs(current.froth.x + 0.4 * current.streaks.w) / (0.35 + length(current.froth.yz));
  float gaps = saturate(0.4 + 1.1 * current.streaks.w + 0.3 * current.froth.w);
  float holes = min(1.7 * threads, 0.12 + 1.5 * net) + 0.45 * gaps;
  float shown = water.foamNoise * resolved(surface, 0.1);
  float edge = 0.04 + 0.16 * water.foamSoftness + 7.0 * surface.pixelMetres + (1.0 - shown) * kEvenHoles;
  float excess = 0.75 * thickness - mix(kEvenHoles, holes, shown);
  // The water shows through a patch's fringe, and only its heart is white.
  float heart = ramp(0.02, 0.42, excess + 0.12 * current.froth.w);
  return saturate(excess / edge + 0.2) * mix(kFringeOpacity, 0.96, heart) * saturate(12.0 * thickness);
}

// How far fine bubbles cloud the water: along a shore, and under white water.
float milkiness(WaterParams water, WaterFeatures features, WaterPixel pixel, WaterSurface surface) {
  if (!features.foam) return 0.0;
  const float kWidthOfFoam = 5.5;
  const float kAtShore = 0.8;
  const float kUnderFoam = 0.6;
  float width = water.foamMeasureChoice == kWaterFoamMeasureWaterline ? kWidthOfFoam * water.foamDistance : 0.0;
  float shore = square(saturate(1.0 - max(pixel.toShore, 1e-3) / (width * (1.0 + 0.4 * surface.broadNoise.w) + 1e-6)));
  float churned = min(water.trailFoam, 1.0) * sqrt(surface.current.foam) * saturate(0.8 - 0.6 * surface.current.streaks.x);
  return max(kAtShore * shore * (1.0 - surface.current.share), kUnderFoam * churned);
}

// A thin, broken line along the top of each high, sharp wave. Slope over convexity is the distance to that top.
float crestFoam(WaterParams water, WaterSurface surface, FoamNoise noise) {
  const float kNarrowest = 0.02;
  const float kWidest = 0.035;
  const float kLowestCrest = 0.0022;
  const float kFullCrest = 0.0052;
  const float kOpacity = 0.75;
  float height = surface.disturbance.height;
  float convexity = max(surface.convexity, 1e-3);
  float high = saturate((height - kLowestCrest) / (kFullCrest - kLowestCrest));
  float sharp = saturate(4.0 * convexity - 0.3);
  float whole = saturate(0.75 + water.foamNoise * (1.1 * noise.coarse.w + 1.2 * noise.fine.x - 0.3 * noise.strength));
  float width = min(water.trailFoam, 1.5) * clamp(kNarrowest + height, 0.0, kWidest) * high * sharp * whole;
  float fromTop = abs(length(surface.disturbance.slope) / convexity + kNarrowest * water.foamNoise * min(noise.fine.w, 0.0));
  return kOpacity * mix(0.5, 1.0, whole) * foamBand(surface, fromTop, width, 3.0 * water.foamSoftness);
}

// How much of the pixel is foam. `behind` is the scene's eye depth minus the surface's.
float foamAt(WaterParams water, WaterFeatures features, Screen screen, WaterPixel pixel, WaterSurface surface, float behind, float seconds,
             sampler2D noiseTexture) {
  if (!features.foam) return 0.0;
  const float kCoarsePerMetre = 1.1;
  const float kFinePerMetre = 5.3;
  const vec2 kCoarseDrift = vec2(0.06, 0.04);
  const vec2 kFineDrift = vec2(-0.05, -0.11);
  const float kSwirl = 0.22;
  vec2 point = surface.position.xz;
  FoamNoise noise;
  noise.strength = resolved(surface, 0.15);
  noise.coarse = noiseAt(noiseTexture, point * kCoarsePerMetre + seconds * kCoarseDrift) * noise.strength;
  noise.fine = 0.4 * noise.coarse.yzzy;
  if (features.detail) noise.fine = noiseAt(noiseTexture, point * kFinePerMetre + noise.coarse.yz * kSwirl + seconds * kFineDrift) * noise.strength;
  float carried = saturate(4.0 * surface.current.speed);
  noise.coarse = mix(noise.coarse, surface.current.streaks, carried);
  noise.fine = mix(noise.fine, surface.current.froth, carried);

  const float kRunUp = 3.0;  // Each metre of a wave's height carries the shore's foam this far up the bank.
  const float kRawDepthScale = 500.0;
  float toShore = max(pixel.toShore + kRunUp * (surface.position.y - pixel.level), 0.0);
  float toObject = pixel.toObject < 0.0 ? behind : pixel.toObject;
  float rawDifference = kRawDepthScale * (screen.nearPlane / pixel.eyeDepth - screen.nearPlane / (pixel.eyeDepth + behind));
  bool byWaterline = water.foamMeasureChoice == kWaterFoamMeasureWaterline;
  float contact = water.foamMeasureChoice == kWaterFoamMeasureLinearDepth ? behind : rawDifference;
  if (byWaterline) contact = min(toShore, toObject);

  const float kLastLine = 1.5;  // No line is this many metres from the shore.
  float offShore = min(toShore, kLastLine * pixel.openWater);
  float foam = contactFoam(water, surface, noise, contact, byWaterline && toShore < toObject);
  foam = (foam + shoreLines(water, surface, noise, offShore, seconds)) * (1.0 - surface.current.share);
  foam += trailFoam(water, surface, noise) + whiteWater(water, surface, toObject);
  if (water.solverChoice == kWaterSolverWaves) foam += crestFoam(water, surface, noise);
  return saturate(foam);
}
