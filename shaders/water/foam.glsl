// Contact foam, shore lines and trail foam. They add: none can erase another.
#pragma option FOAM 1 0
#include "water/patch.glsl"

const int kWaterline = 0;
const int kLinearDepth = 1;

// 1 where `distance` is under `width`, with the edge that water.foam_softness asks for.
float foamBand(float distance, float width, float footprint) {
  float soft = water.foamSoftness * width + min(water.foamSoftness * 8.0, 1.0) * footprint;
  return (1.0 - ramp(width - 0.5 * soft, width + 0.5 * soft, distance)) * saturate(width / (0.5 * footprint));
}

// `behind` is the scene's distance minus the surface's, in metres along the view's axis.
float foamAt(Patch here, float distance, float behind) {
#if !FOAM
  return 0.0;
#else
  vec2 point = here.position.xz;
  float sharp = 1.0 / (1.0 + square(here.footprint / 0.15));
  vec4 coarse = noiseAt(point * 1.1 + wind.seconds * vec2(0.06, 0.04)) * sharp;
  vec4 fine = noiseAt(point * 5.3 + coarse.yz * 0.22 - wind.seconds * vec2(0.05, 0.11)) * sharp;

  // The depth difference straight down, over the bed's slope, is the distance to the shore from any angle.
  Terrain bed = bedAt(point);
  float toShore = max(here.position.y - bed.height, 0.0) / max(length(bed.slope), 0.06);
  float toObject = here.surroundings.distance;
  // Beyond the area no waterline is mapped, and the depth difference along the view stands in.
  float contact = min(toShore, !inArea(point) ? behind : toObject < waterlines.reach ? toObject : 1e6);
  float rawDifference = view.nearPlane / distance - view.nearPlane / (distance + behind);
  contact = water.foamMeasureChoice == kWaterline ? contact
          : water.foamMeasureChoice == kLinearDepth ? behind : 500.0 * rawDifference;
  float width = water.foamDistance * max(1.0 + water.foamNoise * (1.0 * coarse.x + 0.55 * fine.x), 0.15);
  float foam = foamBand(contact, width, here.footprint);

  // Lines drift inwards, swelling as they come, and taper to nothing where the noise is low.
  const float kSpacing = 0.48;
  float offShore = min(toShore, toObject * 1.5 / waterlines.reach);
  float phase = offShore / kSpacing + wind.seconds * 0.13 + coarse.w * 0.3 + here.broadNoise.x;
  float presence = saturate(0.25 + 1.8 * coarse.x * cos(kPi * floor(phase)) + 0.3 * fine.w);
  float lineWidth = 0.07 * water.shoreLines * presence * (1.0 - ramp(0.3, 1.15, offShore));
  foam += foamBand(abs(fract(phase) - 0.5) * kSpacing, lineWidth, here.footprint);

  // Holes of two sizes open in a trail as it thins, until only lace is left.
  float trail = here.disturbance.foam;
  float holes = 0.03 + 1.15 * abs(fine.w + 0.3 * coarse.w) + 0.22 * saturate(0.5 + fine.x + coarse.x);
  holes = mix(0.3, holes, water.foamNoise * sharp);
  float edge = 0.02 + 0.2 * water.foamSoftness + 1.5 * here.footprint;
  foam += ramp(0.0, edge, (0.55 + 0.3 * trail) * trail - holes) * (0.5 + 0.5 * trail);

  // A thin line runs along the top of each high wave, where the slope is small for the height.
  float rise = here.disturbance.height - 0.008;
  float flatness = length(here.disturbance.slope) / max(rise, 1e-4);
  float crestWidth = min(water.trailFoam, 1.5) * 2.0 * saturate(0.75 + water.foamNoise * (1.2 * coarse.w + 0.9 * fine.x));
  foam += 0.8 * ramp(0.0, 0.012, rise) * saturate(crestWidth) * (1.0 - ramp(0.7 * crestWidth, crestWidth + 0.1, flatness));
  return saturate(foam);
#endif
}
