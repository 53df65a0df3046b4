// The view from under water: its glow, shafts and caustics, and the surface with Snell's window and total reflection round that.
#include "effects/water/material/foam.glsl"
#include "effects/water/material/optics.glsl"

// The water's own glow in a direction: deep below, and pale up towards the sun.
vec3 glowTowards(WaterParams water, Lighting lighting, vec3 direction) {
  const vec3 kDeepTint = vec3(0.4, 0.5, 0.8);
  const float kPaleUpwards = 0.8;
  const float kPaleSunwards = 0.45;
  float sunward = square(0.5 - 0.5 * dot(direction, sunUnderWater(lighting)));
  vec3 pale = 1.3 * sqrt(water.deepColor * water.shallowColor) * water.shallowColor;
  vec3 illumination = daylight(lighting, 0.7) + 0.5 * lighting.skyAmbient;
  return illumination * mix(water.deepColor * kDeepTint, pale, saturate(kPaleUpwards * direction.y + kPaleSunwards * sunward));
}

// The sunlight that ripples gather into the first metres of a ray. Noise that is stretched along the sun's rays makes the shafts.
vec3 lightShafts(WaterParams water, Lighting lighting, Wind wind, vec3 eye, vec3 direction, float metres, float level, sampler2D noise) {
  const int kSamples = 3;
  const float kFirstMetres = 1.0;
  const float kStrideMetres = 0.9;
  const float kShaftsPerMetre = 2.6;
  const vec2 kDrift = vec2(0.16, 0.1);
  const float kFadePerMetre = 0.6;
  vec3 down = sunUnderWater(lighting);
  float sum = 0.0;
  for (int i = 0; i < kSamples; ++i) {
    float along = kFirstMetres + kStrideMetres * float(i);
    vec3 point = eye + direction * along;
    float depth = max(level - point.y, 0.0);
    vec4 pattern = noiseAt(noise, (point.xz + down.xz * depth / down.y) * kShaftsPerMetre + wind.seconds * kDrift);
    float brightness = square(saturate(0.1 + 1.6 * pattern.x + 0.8 * pattern.w));
    float inWater = saturate(metres - along + 0.3) * saturate(4.0 * depth);
    sum += brightness * inWater / (1.0 + kFadePerMetre * depth);
  }
  float murk = 0.5 / (water.clarity + 0.5);
  return lighting.sunColor * water.shallowColor * water.shallowColor * (murk * sum * water.caustics * breeze(wind));
}

// The world above, squeezed into Snell's window: from the picture where that holds it, and else from the sky.
vec3 airColor(WaterParams water, Lighting lighting, Screen screen, vec3 position, vec3 direction, float level, sampler2D sceneColor, sampler2D sceneDepth) {
  const float kAssumedMetres = 4.0;
  const float kEdgeFade = 0.15;
  vec2 uv = screenUv(screen, position + direction * kAssumedMetres);
  vec2 inset = min(uv, 1.0 - uv);
  uv = clamp(uv, 0.0, 0.9999);
  bool inAir = screen.eye.y + rayThrough(screen, uv).y * eyeDepthAt(sceneDepth, screen, uv) > level && dot(direction, screen.forward) > 0.0;
  float inPicture = inAir ? ramp(0.0, kEdgeFade, min(inset.x, inset.y)) : 0.0;
  vec3 air = mix(skyColor(lighting, direction), sceneColorAt(sceneColor, screen, uv), inPicture);

  // Light from near the horizon comes in at the window's rim, where it fades into the water's own colour.
  const float kBrightness = 2.0;
  const float kHaloTightness = 40.0;
  vec3 rim = 1.3 * water.shallowColor * water.shallowColor;
  vec3 halo = lighting.sunColor * water.glints / square(1.0 + kHaloTightness * (1.0 - dot(direction, lighting.sunDirection)));
  return mix(air, vec3(air.b), 0.25) * mix(rim, vec3(kBrightness), ramp(0.1, 0.7, direction.y)) + kBrightness * halo;
}

// From below, the least ripple shows, so the normal is steeper and has a finer layer of the normal map.
vec3 normalFromBelow(WaterParams water, Wind wind, WaterSurface surface, sampler2D normalMap) {
  const float kFineRepeats = 2.7;
  const float kFineGain = 1.5;
  const float kWindGain = 2.0;
  vec2 fine = normalMapAt(normalMap, water, wind, surface.position.zx * kFineRepeats, surface.broadNoise) * kSlopeSpan * wind.ripples;
  return normalFromSlope(kWindGain * surface.windSlope + kFineGain * fine * resolved(surface, 0.05) + surface.disturbanceSlope * water.interactNormalStrength);
}

const float kAdaptation = 1.7;  // Eyes and cameras adapt to the dimness under water, by this much.

// The underside of the surface. Past the critical angle, Fresnel's reflectance is 1 and it is a mirror.
vec3 undersideColor(WaterParams water, Lighting lighting, Screen screen, WaterPixel pixel, WaterSurface surface, sampler2D sceneColor, sampler2D sceneDepth,
                    sampler2D mirror) {
  const float kImageMetres = 2.0;
  const float kImageShare = 0.22;
  const float kTintMetres = 0.7;
  vec3 bounced = reflect(-surface.toEye, -surface.normal);
  vec3 deep = glowTowards(water, lighting, bounced * vec3(1.0, 0.2, 1.0));
  vec3 image = mirrorColor(screen, pixel, surface, false, kImageMetres, deep, mirror) * tintThrough(water, kTintMetres) * kAdaptation;
  vec3 reflected = mix(deep, image, kImageShare);

  // Facets that turn towards the eye are nearer to letting the sky in, so they are drawn silvery.
  const float kSilver = 0.42;
  const float kSoftness = 0.003;
  float turned = -dot(surface.normal.xz, surface.toEye.xz);
  turned = 0.5 + 0.5 * turned * inversesqrt(turned * turned + kSoftness);
  float silver = kSilver * water.reflection * (0.06 + turned * turned) * ramp(-0.05, 0.3, -surface.toEye.y);
  reflected += sqrt(water.shallowColor) * water.shallowColor * daylight(lighting, 1.0) * silver;

  vec3 passed = normalize(refract(-surface.toEye, -surface.normal, kWaterIndex) + vec3(0.0, 1e-3, 0.0));
  vec3 air = airColor(water, lighting, screen, surface.position, passed, pixel.level, sceneColor, sceneDepth);
  return mix(air, reflected, fresnelReflectance(-dot(surface.normal, surface.toEye), 1.0 / kWaterIndex));
}

// Something that is under the water, `depth` metres down, which the scene drew as `paint`.
vec3 submergedColor(WaterParams water, Lighting lighting, vec3 paint, float caustics, float depth) {
  const float kGlowOnIt = 0.25;
  vec3 color = (paint * kAdaptation + kGlowOnIt * water.deepColor * daylight(lighting, 1.0)) * square(caustics);
  float compression = 0.85 + 0.45 * color.g;
  return color * tintThrough(water, 0.12 + 0.1 * depth) / compression;
}

// `color` as an eye under water sees it. To an adapted eye, a metre of water dims only as much as a fifth of one does from above.
vec3 seenUnderWater(WaterParams water, Lighting lighting, vec3 color, vec3 fromEye, bool isSurface) {
  const float kSeeing = 0.2;
  const float kGlowGain = 2.2;
  float metres = length(fromEye);
  vec3 tinted = color * tintThrough(water, (isSurface ? 1.0 : 0.5) * kSeeing * metres);
  return mix(glowTowards(water, lighting, fromEye / metres), tinted, exp(-kGlowGain * kSeeing * metres / water.clarity));
}

// Gives linear light, and in alpha how much of it is foam. Unless the ray `meetsSurface`, the pixel is the scene's.
vec4 waterFromBelow(WaterParams water, WaterFeatures features, Lighting lighting, Wind wind, InteractionArea area, Screen screen, WaterPixel pixel,
                    WaterSurface surface, bool meetsSurface, sampler2D sceneColor, sampler2D sceneDepth, sampler2D mirror, sampler2D interaction,
                    sampler2D normalMapBends, sampler2D normalMapTwists, sampler2D noise) {
  // 1. What the ray ends on: a submerged thing with its caustics, or the surface with its foam.
  const float kCausticsInShadow = 0.08;
  const float kCausticsInSun = 0.3;
  const float kFoamOpacity = 0.6;
  vec3 paint = sceneColorAt(sceneColor, screen, pixel.uv);
  float caustics = 1.0;
  if (features.detail) {
    caustics = causticGain(water, lighting, wind, area, surface, surface.position, pixel.level, mix(kCausticsInShadow, kCausticsInSun, pixel.sun),
                           interaction, normalMapBends, normalMapTwists);
  }
  vec3 solid = submergedColor(water, lighting, paint, caustics, max(pixel.level - surface.position.y, 0.0));
  float foam = meetsSurface ? foamAt(water, features, screen, pixel, surface, kNothingNear, wind.seconds, noise) : 0.0;
  vec3 underside = undersideColor(water, lighting, screen, pixel, surface, sceneColor, sceneDepth, mirror);
  underside = mix(underside, water.foamColor * daylight(lighting, 1.0), kFoamOpacity * foam);

  // 2. The water in between.
  float metres = length(surface.position - screen.eye);
  vec3 color = seenUnderWater(water, lighting, meetsSurface ? underside : solid, surface.position - screen.eye, meetsSurface);
  if (features.detail) color += lightShafts(water, lighting, wind, screen.eye, -surface.toEye, metres, pixel.level, noise);

  // 3. Real water takes red away first, but here red paint shows through, so that things keep their character.
  const vec3 kRedTint = vec3(0.8, 1.6, 2.5);
  const float kRedShare = 0.6;
  const float kRedFadePerMetre = 0.06;
  float redness = ramp(0.4, 0.15, paint.g / (paint.r + 1e-3));
  if (!meetsSurface) color = mix(color, paint * kRedTint, kRedShare * redness * exp(-kRedFadePerMetre * metres));
  return vec4(color, foam);
}
