// Refraction: the pixel shows the opaque scene a little to one side of itself.
#include "effects/water/material/fresnel.glsl"
#include "effects/water/material/surface.glsl"

// What a pixel sees under the water.
struct Bed {
  vec2 uv;
  vec3 position;
};

// `behind` is the scene's eye depth minus the surface's.
Bed refractedBed(WaterParams water, WaterFeatures features, Screen screen, WaterPixel pixel, WaterSurface surface, float behind, sampler2D sceneDepth) {
  Bed bed = Bed(pixel.uv, surface.position + rayThrough(screen, pixel.uv) * behind);
  if (!features.refraction) return bed;

  // Ripples move the lookup along their slope, and further over a deeper bed.
  vec2 slope = surface.windSlope * water.refractionStrength + surface.disturbanceSlope * water.interactRefraction;
  vec2 wobble = slope * (kShallowWobble + kWobblePerMetre * min(behind, kFarthestBed));

  // By Snell's law, even a level surface makes the bed seem to rise by a share of its depth, and so breaks whatever slants
  // through it. Things in the water rise as far as the bed does, or each would show a second time at the bed's shift.
  const float kDeepestRise = 0.8;
  float cosine = abs(surface.toEye.y);
  float riseShare = 1.0 - cosine * inversesqrt(square(kWaterIndex) - 1.0 + square(cosine));
  float rise = riseShare * min(pixel.bedDepth, kDeepestRise) * min(water.refractionStrength, 1.0);

  // Nothing moves at a waterline.
  const float kWaterlineDepth = 0.07;
  vec3 shift = vec3(wobble.x, -rise, wobble.y) * saturate(behind * cosine / kWaterlineDepth);
  vec2 bent = bentUv(screen, pixel.uv, surface.position + shift, 1.0);

  // The guard refuses a lookup that lands on something out of the water, or in front of it.
  float bentDepth = eyeDepthAt(sceneDepth, screen, bent);
  vec3 found = screen.eye + rayThrough(screen, bent) * bentDepth;
  bool submerged = found.y < min(surface.position.y, pixel.level) && bentDepth > pixel.eyeDepth;
  return Bed(submerged || !water.refractionGuard ? bent : bed.uv, submerged ? found : bed.position);
}
