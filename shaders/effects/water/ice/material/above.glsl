// Ice from the air: the bed, the air that is frozen in, the reflection, and frost over all.
#include "effects/water/ice/material/inside.glsl"
#include "effects/water/ice/material/top.glsl"
#include "effects/water/material/above.glsl"

// The water's material does the looking up in the picture. To it, ice is a surface on which nothing moves.
WaterSurface stillSurface(vec3 position, vec3 toEye, float pixelMetres, vec2 slope) {
  CurrentLook noCurrent = CurrentLook(0.0, vec2(0.0), 0.0, 0.0, vec4(0.0), vec4(0.0), vec3(0.0), vec3(0.0), vec4(0.0));
  return WaterSurface(position, toEye, normalFromSlope(slope), pixelMetres, Disturbance(0.0, 0.0, vec2(0.0)), 0.0, vec2(0.0), slope, vec2(0.0), vec4(0.0),
                      noCurrent);
}

// The bed through clear ice. The water under it is still, and so has none of open water's glow.
vec3 underIce(WaterParams water, IcePixel pixel, Screen screen, WaterPixel seen, WaterSurface surface, vec3 illumination, sampler2D sceneColor,
              sampler2D sceneDepth) {
  const vec3 kShallowShade = vec3(0.62, 0.68, 0.9);
  const vec3 kDeepShade = vec3(0.05, 0.07, 0.2);
  const float kSlantShare = 0.06;
  const float kDarkensOver = 0.2;
  const float kClearer = 0.55;  // Silt settles under ice, so a metre of its water dims the bed as much as this of open water.  // As a share of water.clarity.
  Bed bed = refractedBed(water, WaterFeatures(false, false, false, true), screen, seen, surface, depthBehindWater(screen, seen, sceneDepth), sceneDepth);
  float path = max(surface.position.y - bed.position.y, 0.0) + kSlantShare * length(bed.position - surface.position);
  vec3 shade = mix(kDeepShade, kShallowShade, exp(-path / (kDarkensOver * water.clarity)));
  return throughWater(water, sceneColorAt(sceneColor, screen, bed.uv), kClearer * path, illumination) * mix(vec3(1.0), shade, 0.6 + 0.4 * ramp(0.0, 0.02, pixel.ice.thickness));
}

// The light that air in the ice sends back. From deeper down it has more of the ice's colour.
vec3 withAir(IceParams ice, Air air, vec3 behind, vec3 illumination) {
  const float kBrightness = 1.45;
  vec3 scattered = mix(vec3(air.amount), ice.color * 0.62 * air.amount, saturate(0.3 + 1.2 * air.depth / max(air.amount, 1e-4)));
  return behind * (1.0 - air.amount) + scattered * illumination * kBrightness;
}

// The light that a broken face sends out.
vec3 faceOfIce(IceParams ice, Lighting lighting, IcePixel pixel, float sun) {
  return mix(ice.color, vec3(1.0), 0.3 + 0.15 * pixel.thaw) * lightInIce(lighting, mix(0.4, 1.0, sun));
}

// A hard glint, and a sheen round it that frost widens.
float sunOnIce(Lighting lighting, WaterSurface surface, IceTop top) {
  const float kHeadOnReflectance = 0.05;
  const float kGlint = 14.0;
  const float kGlintSpread = 0.0005;
  const float kSheen = 0.55;
  vec3 halfway = normalize(surface.toEye + lighting.sunDirection + vec3(0.0, 1e-4, 0.0));
  vec3 miss = surface.normal - vec3(top.facets.x, 0.0, top.facets.y) - halfway;
  float sheenSpread = 0.008 + 0.04 * top.white;
  float shine = kGlint / square(1.0 + dot(miss, miss) / kGlintSpread) + kSheen / square(1.0 + dot(miss, miss) / sheenSpread);
  return shine * fresnelSchlick(kHeadOnReflectance, dot(halfway, surface.toEye));
}

// Gives linear light. `snowLight` is that which level snow would send to the eye from here.
vec3 iceFromAbove(IceParams ice, WaterParams water, Lighting lighting, Screen screen, WaterPixel seen, WaterSurface surface, IcePixel pixel, IceTop top,
                  vec3 snowLight, sampler2D sceneColor, sampler2D sceneDepth, sampler2D mirror, sampler2D noise) {
  // 1. The bed, the ice's own cloudiness, and its bubbles and cracks. Light spreads in ice, so shadows are pale there.
  const float kSunInShadow = 0.3;
  const float kMilkBrightness = 0.95;
  LampsOnWater lamps = lampsOnWater(lighting, surface);
  vec3 illumination = lightInIce(lighting, mix(kSunInShadow, 1.0, seen.sun)) + lamps.diffuse;
  vec3 color = underIce(water, pixel, screen, seen, surface, illumination, sceneColor, sceneDepth);
  vec3 milk = mix(ice.color, vec3(luminance(ice.color)), 0.15 * pixel.thaw) * illumination * kMilkBrightness;
  color = mix(color, milk, top.milk);
  Air air = airInIce(ice, pixel, noise);
  float clear = 1.0 - 0.6 * top.milk;
  color = withAir(ice, Air(air.amount * clear, air.depth * clear), color, illumination);

  // 2. The reflection. As on water, a weak one is boosted.
  const float kImageMetres = 1.5;
  const vec3 kImageTint = vec3(0.72, 1.0, 1.35);  // A warm cloud would look brown on dark ice.
  const float kBoost = 1.15;
  const float kNightBoost = 2.0;
  vec3 image = mirrorColor(screen, seen, surface, true, kImageMetres * seen.openWater, skyColor(lighting, reflectedRay(surface)), mirror);
  image = mix(image, surface.current.image.rgb, surface.current.image.a);
  image *= mix(vec3(1.0), kImageTint, saturate(3.0 * surface.toEye.y));
  float reflectance = fresnelReflectance(dot(surface.normal, surface.toEye), kIceIndex);
  float boost = kBoost + top.wet + kNightBoost * lighting.night;
  float polish = water.reflection * (1.0 - 0.5 * top.milk) * (1.0 - 0.6 * air.amount);
  color = mix(color, image, saturate(boost * reflectance / (1.0 + (boost - 1.0) * reflectance) * polish));

  // 3. Frost and snow. Thin frost lets the ice's colour through.
  color = mix(color, snowLight * mix(ice.color * 1.1, vec3(1.0), top.white), top.white);
  float shine = sunOnIce(lighting, surface, top) * (1.0 - 0.8 * top.white);
  color += water.glints * (lighting.sunColor * seen.sun * shine + lamps.streaks * (1.0 - top.white));
  return applyHaze(lighting, color, surface.position - screen.eye);
}
