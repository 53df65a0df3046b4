// Occlusion foam, shore lines and trail foam. They add: none can erase another.
#pragma option FOAM 1 0
#include "effects/water/patch.glsl"

const int kWaterline = 0;
const int kLinearDepth = 1;

// 1 where `distance` is under `width`, with the edge that water.foam_softness asks for.
float foamBand(float distance, float width, float footprint) {
  float soft = water.foamSoftness * width + min(water.foamSoftness * 8.0, 1.0) * footprint;
  return saturate(0.5 + (width - distance) / (0.8 * soft + 1e-6)) * saturate(width / (0.5 * footprint));
}

// `behind` is the scene's distance minus the surface's, in metres along the view's axis.
float foamAt(Patch here, float distance, float behind) {
  if (FOAM == 0) return 0.0;
  vec2 point = here.position.xz;
  float sharp = resolved(here, 0.15);
  vec4 coarse = noiseAt(point * 1.1 + wind.seconds * vec2(0.06, 0.04)) * sharp;
  vec4 fine = 0.4 * coarse.yzzy;
  if (LOW == 0) fine = noiseAt(point * 5.3 + coarse.yz * 0.22 - wind.seconds * vec2(0.05, 0.11)) * sharp;

  // Waves carry the shore's foam up and down the bank.
  float toShore = max(here.surroundings.toShore + 3.0 * (here.position.y - body.level), 0.0);
  // Beyond the area no waterline is mapped, and the depth difference along the view stands in.
  float toObject = inArea(point) ? here.surroundings.toObject : behind;
  float rawDifference = view.nearPlane / distance - view.nearPlane / (distance + behind);
  bool byWaterline = water.foamMeasureChoice == kWaterline;
  float contact = byWaterline ? min(toShore, toObject) : water.foamMeasureChoice == kLinearDepth ? behind : 500.0 * rawDifference;
  // A collar is whole, but along the shore the foam comes and goes.
  float shoreNoise = 1.6 * coarse.x + 0.9 * here.broadNoise.w + 0.5 * fine.w + 0.45;
  shoreNoise = 0.9 * shoreNoise / (0.6 + abs(shoreNoise)) - 1.0;
  float uneven = byWaterline && toShore < toObject ? shoreNoise : 0.6 * coarse.x + 0.6 * fine.x - 0.5;
  float width = water.foamDistance * max(1.0 + water.foamNoise * (uneven + 0.15 * fine.x), 0.0);
  float foam = foamBand(contact, width, here.footprint);

  // Lines drift inwards, swelling as they come, and taper to nothing where the noise is low.
  const float kSpacing = 0.4;
  float offShore = min(toShore, toObject * 1.5 / waterlines.reach);
  float phase = offShore / kSpacing + wind.seconds * 0.13 + coarse.w * 0.22 + here.broadNoise.x;
  float presence = saturate(0.15 + (fract(0.5 * phase) < 0.5 ? 1.8 : -1.8) * coarse.x + 0.15 * fine.w);
  float lineWidth = 0.045 * water.shoreLines * presence * saturate(1.35 - 1.1 * offShore);
  foam += foamBand(abs(fract(phase) - 0.5) * kSpacing, lineWidth, here.footprint);

  // Holes of two sizes open in a trail as it thins, until only lace is left.
  // The tutorial's foam is never more than lace.
  float trail = here.disturbance.foam * (water.solverChoice == 1 ? 0.5 : 1.0);
  float holes = 0.05 + 1.3 * abs(fine.w + 0.4 * coarse.w) + 0.2 * saturate(0.5 + fine.x + coarse.x);
  holes = mix(0.3, holes, water.foamNoise * sharp);
  float edge = 0.02 + 0.2 * water.foamSoftness + 1.5 * here.footprint;
  foam += saturate(((0.55 + 0.3 * trail) * trail - holes) / edge) * (0.55 + 0.45 * trail);

  // A thin line runs along the top of each high, sharp wave. Slope over curvature is the distance to that top.
  float steepness = length(here.disturbance.slope) / resolved(here, max(2.0 * area.texel, 0.12));
  float ahead = disturbanceAt(point + vec2(area.texel, 0.0)).slope.x + disturbanceAt(point + vec2(0.0, area.texel)).slope.y;
  float curvature = max(here.curvatureBase - ahead, 1e-4) / area.texel;
  float crestWidth = min(water.trailFoam, 1.5) * min(0.02 + 1.0 * here.disturbance.height, 0.035) * saturate(0.75 + water.foamNoise * (coarse.w + 0.5 * fine.x));
  crestWidth = max(crestWidth, 0.0) * saturate((here.disturbance.height - 0.0022) / 0.003) * saturate(4.0 * curvature - 0.3);
  if (water.solverChoice == 0) foam += 0.9 * foamBand(steepness / curvature, crestWidth, here.footprint);
  return saturate(foam);
}
