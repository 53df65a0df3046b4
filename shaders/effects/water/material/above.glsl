// The water from the air, in the tutorial's order: the depth difference, refraction, reflection and highlights, and foam over all.
#include "effects/water/material/foam.glsl"
#include "effects/water/material/reflection.glsl"
#include "effects/water/material/refraction.glsl"

// The scene's eye depth minus the surface's, in metres. It is positive where the scene lies under the water.
float depthBehindWater(Screen screen, WaterPixel pixel, sampler2D sceneDepth) {
  const float kFarthest = 1000.0;
  float behind = eyeDepthAt(sceneDepth, screen, pixel.uv) - pixel.eyeDepth;
  // A half-size depth may be that of a neighbour which stands well in front. An ordinary depth of water then stands in.
  const float kWellInFront = -0.3;
  const float kOrdinaryDepth = 2.0;
  return screen.halfDepth && behind < kWellInFront ? kOrdinaryDepth : clamp(behind, 0.0, kFarthest);
}

// Gives linear light, and in alpha how much of it is foam.
vec4 waterFromAbove(WaterParams water, WaterFeatures features, Lighting lighting, Wind wind, InteractionArea area, Screen screen, WaterPixel pixel,
                    WaterSurface surface, sampler2D sceneColor, sampler2D sceneDepth, sampler2D mirror, sampler2D interaction,
                    sampler2D normalMapBends, sampler2D normalMapTwists, sampler2D noise) {
  float behind = depthBehindWater(screen, pixel, sceneDepth);
  LampsOnWater lamps = lampsOnWater(lighting, surface);

  // 1. The bed, bent by the surface and lit by its caustics.
  Bed bed = refractedBed(water, features, screen, pixel, surface, behind, sceneDepth);
  vec3 color = sceneColorAt(sceneColor, screen, bed.uv) * (1.0 - surface.current.wetLoss);
  float climb = dot(surface.current.tilt, bed.position.xz - surface.position.xz);  // Of the surface, to over the bed.
  if (features.detail) {
    color *= causticGain(water, lighting, wind, area, surface, bed.position, pixel.level + climb, pixel.sun, interaction, normalMapBends, normalMapTwists);
  }

  // 2. The water in between. The light that it scatters has come from all round, so a shadow on it is pale.
  // Real rays bend down as they enter, so their path grows only slowly towards grazing angles.
  const float kSunInShadow = 0.5;
  const float kSlantShare = 0.12;
  vec3 illumination = daylight(lighting, mix(kSunInShadow, 1.0, pixel.sun)) + lamps.diffuse;
  float path = max(surface.position.y + climb - bed.position.y, 0.0) + kSlantShare * length(bed.position - surface.position);
  // A stream is shallow, and is drawn as if it were deeper, so that it has the ponds' colour.
  const float kStreamPath = 0.45;
  const float kHalfStreamPathAt = 0.06;
  path += surface.current.share * kStreamPath * path / (path + kHalfStreamPathAt);
  color = mix(water.deepColor * illumination, throughWater(water, color, path, illumination), water.refractionBlend);
  color = mix(color, mix(water.shallowColor, water.foamColor, 0.4) * illumination, milkiness(water, features, pixel, surface));

  // 3. Reflection and highlights.
  color = withReflection(water, lighting, wind, screen, pixel, surface, behind, color, mirror);
  color += water.glints * (lighting.sunColor * pixel.sun * sunGlint(lighting, features, wind, surface, noise) + lamps.streaks);

  // 4. Foam, which stands up into a low sun and so catches more of it than level water does.
  // White water is deep, and scatters light from the sun into the shade.
  const vec2 kFoamSun = vec2(0.35, 1.4);  // In shadow, and in the sun.
  const vec2 kWhiteWaterSun = vec2(0.5, 1.05);
  vec2 foamSun = mix(kFoamSun, kWhiteWaterSun, surface.current.share);
  float foam = foamAt(water, features, screen, pixel, surface, behind, wind.seconds, noise);
  color = mix(color, water.foamColor * (daylight(lighting, mix(foamSun.x, foamSun.y, pixel.sun)) + lamps.diffuse), foam);

  return vec4(applyHaze(lighting, color, surface.position - screen.eye), foam);
}
