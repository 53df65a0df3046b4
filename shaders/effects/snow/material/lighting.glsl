// How light leaves snow. The tutorial uses Unity's standard shader here. This is the same physically based non-metal,
// with the light that scatters inside snow added. shadeSnow(), near the end, puts the parts together.
#include "common/lighting.glsl"
#include "effects/snow/material/surface.glsl"

const float kIceReflectance = 0.02;  // Head on.
const float kSunSpreadByCloud = 0.6;  // Under full cloud, this share of the sun reaches into shadows.

// GGX (Walter et al., 2007) with Hammon's visibility term (2017), times N.L.
float specular(vec3 normal, vec3 toEye, vec3 toLight, float smoothness) {
  vec3 halfway = normalize(toEye + toLight + 1e-6);
  float alpha = max(square(1.0 - smoothness), 0.02);
  float lit = saturate(dot(normal, toLight));
  float seen = max(dot(normal, toEye), 0.05);
  float lobe = square(alpha / (square(saturate(dot(normal, halfway))) * (alpha * alpha - 1.0) + 1.0));
  return lobe * fresnelSchlick(kIceReflectance, dot(halfway, toEye)) * lit * 0.5 / mix(2.0 * lit * seen + 1e-4, lit + seen, alpha);
}

// In place of N.L. Snow scatters so often that it is bright even under a low sun, so this rises early and levels off.
float snowResponse(float facing) {
  const float kLimit = 1.55;
  const float kHalfway = 0.58;
  return max(facing, 0.0) * kLimit / (max(facing, 0.0) + kHalfway);
}

// About the N.L of level ground.
float levelFacing(Lighting lighting) { return max(lighting.sunDirection.y - 0.03, 0.1); }

// Above this N.L of level ground, the sun counts as high.
const float kHighSun = 0.26;

// The share of the sun's light that the surface scatters back, where nothing shadows it.
float diffuseSun(Lighting lighting, SnowSurface surface, vec3 toEye) {
  const float kSteepening = 5.0;
  const float kOppositionGain = 0.1;
  float level = levelFacing(lighting);
  // The eye adapts to a bright slope. Without that, tone mapping would flatten the relief on it.
  float glare = max(dot(surface.broadNormal, lighting.sunDirection) - level, 0.0);
  float facing = dot(surface.normal, lighting.sunDirection) - glare * glare / (glare + 0.04);
  // A high sun would show no drifts, so what leans away from it counts as steeper, down to half the light.
  float steepened = level + (facing - level) * (1.0 + kSteepening * max(level - kHighSun, 0.0));
  facing = min(facing, max(steepened, 0.5 * facing));
  // With the sun behind the eye, each grain hides its own shadow, so the snow is whiter.
  float opposition = ramp(0.3, 1.0, dot(toEye, lighting.sunDirection)) * ramp(0.3, 0.05, toEye.y);
  return snowResponse(facing) * (1.0 + kOppositionGain * surface.translucency * opposition);
}

// Light that went in nearby comes out tinted: past the terminator, inside the edge of a shadow, and in hollows.
vec3 subsurfaceLight(SnowParams snow, Lighting lighting, SnowSurface surface, float direct, float sunlit) {
  const float kStrength = 0.1;
  float facing = dot(surface.normal, lighting.sunDirection);
  float unlit = saturate(1.0 - direct);
  float pastTerminator = 0.9 * ramp(-0.4, 0.1, facing) * ramp(0.35, 0.0, facing) * (0.25 + 0.75 * sunlit) * unlit;
  float inPenumbra = 0.8 * sunlit * (1.0 - sunlit);
  float inHollow = 1.1 * surface.hollow * unlit;
  float amount = kStrength * snow.subsurface * surface.translucency * (pastTerminator + inPenumbra + inHollow);
  return snow.subsurfaceColor * (amount * luminance(lighting.sunColor));
}

vec3 skyLight(SnowParams snow, Lighting lighting, SnowSurface surface, float direct, float sunlit) {
  // In shade, a slope that faces the sun's side of the sky still gets more light. This keeps relief readable.
  float sunward = 0.4 * dot(surface.normal.xz, lighting.sunDirection.xz);
  float leansAway = clamp(dot(surface.roughSlope, lighting.sunDirection.xz) + 0.12 * surface.lee, -0.3, 0.3);
  float skyInView = 0.68 + 0.32 * square(surface.normal.y);
  vec3 sky = lighting.skyAmbient * (1.0 + sunward - leansAway * ramp(0.6, 0.2, sunlit)) * skyInView;
  // A hollow's walls, and objects, hide some sky. They send some light back, to which snow adds its own blue.
  vec3 inHollow = mix(vec3(1.0), 0.5 + 0.36 * snow.subsurfaceColor, surface.hollow);
  vec3 underObjects = 1.0 - surface.occlusion * (0.85 - 0.45 * snow.subsurfaceColor);
  return sky * inHollow * underObjects * (1.0 - 0.2 * min(direct, 1.0));
}

// A warm sun and a blue sky would meet in grey, so grazing light comes out with some of the snow's blue.
vec3 grazingTint(SnowParams snow, Lighting lighting, float direct, float translucency) {
  float grazing = ramp(1.16, 0.62, direct / snowResponse(max(levelFacing(lighting), kHighSun)));
  return mix(vec3(1.0), 0.72 + 0.5 * snow.subsurfaceColor, grazing * translucency);
}

// The sun that reaches a point, given its shadow: the lee of a wind step shades itself a little.
float sunOnSurface(SnowSurface surface, float sunlit) { return sunlit * (1.0 - 0.36 * surface.lee * surface.translucency); }

// `sunlit` is 1 in the sun and 0 in shadow.
vec3 shadeSnow(SnowParams snow, Lighting lighting, SnowSurface surface, vec3 toEye, float sunlit) {
  const float kSheenShoulder = 2.6;  // It keeps the detail in the glare towards the sun.
  const float kShadedByGrains = 0.42;
  float direct = diffuseSun(lighting, surface, toEye) * sunlit;
  vec3 scattered = subsurfaceLight(snow, lighting, surface, direct, sunlit) + skyLight(snow, lighting, surface, direct, sunlit);

  float sheen = specular(surface.normal, toEye, lighting.sunDirection, surface.smoothness) * sunlit;
  sheen /= 1.0 + kSheenShoulder * sheen;
  float translucency = surface.translucency * min(snow.subsurface, 1.0);
  direct *= square(1.0 - 0.7 * surface.occlusion);
  vec3 sun = lighting.sunColor * direct * grazingTint(snow, lighting, direct, translucency);
  // Against a low sun the eye sees the shaded side of each grain, and the sheen stands out from that.
  sun *= 1.0 - translucency * (0.6 * sheen + kShadedByGrains * sunwardness(lighting, -toEye) * ramp(0.4, 0.15, lighting.sunDirection.y));

  // Only a very smooth surface mirrors the horizon.
  float gloss = square(square(surface.smoothness) * surface.smoothness);
  float mirror = fresnelSchlick(kIceReflectance, dot(surface.normal, toEye)) * gloss * (1.0 - 0.7 * surface.hollow);
  return surface.albedo * (sun + scattered) * (1.0 - mirror) + lighting.sunColor * sheen + lighting.horizon * mirror;
}

// The glints, to add to that. `groundFromPixel` is how the point moves from one pixel to the next, across and up.
vec3 sparkle(SnowParams snow, Lighting lighting, SnowPoint at, SnowSurface surface, mat2 groundFromPixel, vec3 toEye, float sunlit) {
  const float kBrightness = 6.0;
  if (sunlit <= 0.0 || at.pixel >= kWidestGlintPixel) return vec3(0.0);
  float flash = glints(at.point, groundFromPixel, normalize(toEye + lighting.sunDirection + 1e-6) - surface.normal);
  float loose = min(surface.translucency, 1.0 - surface.trodden);
  return lighting.sunColor * (kBrightness * snow.glints * flash * sunlit * loose * ramp(0.0, 0.15, dot(surface.normal, lighting.sunDirection)));
}
