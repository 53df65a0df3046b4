// What the surface reflects towards an eye in the air: the mirrored scene, the sun and the lamps.
#include "effects/water/material/optics.glsl"

// The direction that the eye sees reflected. A ray that a steep wave would send downwards is turned up again.
vec3 reflectedRay(WaterSurface surface) {
  vec3 ray = reflect(-surface.toEye, surface.normal);
  return vec3(ray.x, abs(ray.y), ray.z);
}

// Lays the reflection over `color`, by Fresnel's equations. The thinnest water, at a shore, reflects less.
vec3 withReflection(WaterParams water, Lighting lighting, Wind wind, Screen screen, WaterPixel pixel, WaterSurface surface, float behind, vec3 color,
                    sampler2D mirror) {
  // An image stays attached to what stands in the water, since it moves only as far as that is away.
  const float kFarthestImage = 1.5;
  float reach = min(0.35 * behind, kFarthestImage) * mix(0.15, 1.0, pixel.openWater);
  vec3 ray = reflectedRay(surface);
  vec3 image = mirrorColor(screen, pixel, surface, true, reach, skyColor(lighting, ray), mirror);
  image = mix(image, surface.current.image.rgb, surface.current.image.a);

  const float kSteepestFacet = 0.6;  // A facet that turns further from the eye than this would be hidden.
  float reflectance = fresnelReflectance(max(dot(surface.normal, surface.toEye), kSteepestFacet * surface.toEye.y), kWaterIndex);
  float strength = water.reflection * saturate(0.3 + 3.0 * behind + 0.6 * surface.current.share);

  // The rest is style. Weak reflections are boosted, most of all by night and towards the sun, and take the water's tint.
  const float kBoost = 2.0;
  const float kNightBoost = 2.0;
  const float kSunwardBoost = 4.0;
  const vec3 kTint = vec3(1.3, 1.0, 1.45);
  vec3 tint = mix(vec3(1.0), water.shallowColor * kTint, 0.6 * saturate(3.0 * surface.toEye.y - 0.3));
  // Cream laid over teal would turn a cloud or a snowy bank olive, so whatever is nearly white is cooled instead.
  const vec3 kCoolTint = vec3(0.92, 1.15, 1.55);
  float white = ramp(0.3, 0.6, min(image.r, image.b) / max(max(image.r, image.b), 1e-4));
  image *= mix(tint, kCoolTint, white * saturate(6.0 * surface.toEye.y - 0.4));
  float boost = kBoost + kNightBoost * lighting.night + kSunwardBoost * square(square(saturate(dot(ray, lighting.sunDirection))));
  vec3 result = mix(color, image, saturate(boost * reflectance / (1.0 + (boost - 1.0) * reflectance) * strength));

  // Each ripple gets a pale back and a dark face, so that it reads even where nothing is reflected.
  const float kDarkFace = 0.3;
  const float kPaleBack = 0.34;
  const float kSoftness = 0.002;
  vec2 slope = surface.ringSlope + (0.2 + 9.0 * wind.ripples) * surface.windSlope;
  float away = dot(slope, surface.toEye.xz - 0.6 * lighting.sunDirection.xz * square(surface.toEye.y));
  away *= strength * inversesqrt(away * away + kSoftness);
  vec3 pale = mix(lighting.horizon, lighting.zenith, 0.25) * mix(water.shallowColor, vec3(1.0), 0.4);
  return mix(result * (1.0 + kDarkFace * clamp(away, -1.0, 0.0)), pale, kPaleBack * square(saturate(away)));
}

// The sun's highlight: a soft sheen, and sparks where one of the tiny facets of ruffled water faces exactly the right way.
float sunGlint(Lighting lighting, WaterFeatures features, Wind wind, WaterSurface surface, sampler2D noise) {
  const float kSheen = 0.3;
  const float kSheenSpread = 0.008;
  const float kHeadOnReflectance = 0.06;
  vec3 halfway = normalize(surface.toEye + lighting.sunDirection + vec3(0.0, 1e-4, 0.0));
  vec3 miss = surface.normal - halfway;
  float shine = kSheen / square(1.0 + dot(miss, miss) / kSheenSpread);
  if (features.detail) {
    const float kFacetsPerMetre = 3.7;
    const vec2 kFacetDrift = vec2(0.3, -0.2);
    const float kMostRuffle = 0.11;
    const float kSpark = 0.015;
    const float kSparkSpread = 3e-4;
    float sharp = resolved(surface, 0.12);
    float ruffle = min(7.0 * wind.ripples + length(surface.disturbanceSlope), kMostRuffle);
    miss.xz += noiseAt(noise, surface.position.xz * kFacetsPerMetre + wind.seconds * kFacetDrift).yz * ruffle * sharp;
    float spread = kSparkSpread / (sharp * sharp + 0.03);
    shine += kSpark / spread * square(saturate(1.0 - 0.6 * dot(miss, miss) / spread));
  }
  return shine * fresnelSchlick(kHeadOnReflectance, dot(halfway, surface.toEye));
}

struct LampsOnWater {
  vec3 diffuse;
  vec3 streaks;  // Each lamp draws one towards the eye.
};

LampsOnWater lampsOnWater(Lighting lighting, WaterSurface surface) {
  const float kDiffuse = 0.4;
  const float kNarrowness = 1100.0;
  const float kShortness = 45.0;
  const float kStreakByNight = 0.2;
  LampsOnWater lamps = LampsOnWater(vec3(0.0), vec3(0.0));
  vec3 ray = reflectedRay(surface);
  for (int i = 0; i < kMaxLamps; ++i) {
    vec3 toLamp = lighting.lampPosition[i].xyz - surface.position;
    float inverseSquare = 1.0 / (dot(toLamp, toLamp) + kLampSizeSquared);
    float aside = square(dot(toLamp.xz, vec2(ray.z, -ray.x))) * inverseSquare;
    float off = 1.0 - dot(toLamp, ray) * inversesqrt(dot(toLamp, toLamp) + 1e-4);
    lamps.diffuse += lighting.lampColor[i].rgb * (kDiffuse * inverseSquare);
    lamps.streaks += lighting.lampColor[i].rgb / square(1.0 + kNarrowness * aside + kShortness * off);
  }
  lamps.streaks *= kStreakByNight * lighting.night;
  return lamps;
}
