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
  float trail = here.disturbance.foam;
  float holes = 0.05 + 1.3 * abs(fine.w + 0.4 * coarse.w) + 0.2 * saturate(0.5 + fine.x + coarse.x);
  holes = mix(0.3, holes, water.foamNoise * sharp);
  float edge = 0.02 + 0.2 * water.foamSoftness + 1.5 * here.footprint;
  foam += saturate(((0.55 + 0.3 * trail) * trail - holes) / edge) * (0.55 + 0.45 * trail);

  // A thin line runs along the top of each high wave, where the slope is small for the height.
  float rise = here.disturbance.height - 0.0022;
  float flatness = length(here.disturbance.slope) / max(rise, 1e-4);
  float crestWidth = min(water.trailFoam, 1.5) * 5.0 * saturate(0.75 + water.foamNoise * (1.0 * coarse.w + 0.5 * fine.x));
  crestWidth *= saturate(rise / 0.003);
  float blur = 0.3 * crestWidth + 110.0 * here.footprint;
  foam += 0.9 * saturate(0.5 + (crestWidth - flatness) / blur) * saturate(crestWidth / blur);
  return saturate(foam);
}
