// What light does in water: it bends, fades, is mirrored, and is focused into caustics.
#include "common/lighting.glsl"
#include "effects/water/material/fresnel.glsl"
#include "effects/water/material/surface.glsl"

// The light that falls on level water, where `sun` of the sunlight reaches it.
vec3 daylight(Lighting lighting, float sun) {
  const float kLowSunShare = 0.3;
  return lighting.skyAmbient + lighting.sunColor * sun * mix(kLowSunShare, 1.0, max(lighting.sunDirection.y, 0.0));
}

vec3 sunUnderWater(Lighting lighting) { return refract(-lighting.sunDirection, vec3(0.0, 1.0, 0.0), 1.0 / kWaterIndex); }

const float kFadesInClarity = 3.0;  // Over water.clarity metres, light falls to exp(-3), which is 5%.

// What is left of each colour after `metres` of water. It follows Beer and Lambert's exp(-loss) closely, and costs far less.
vec3 tintThrough(WaterParams water, float metres) {
  vec3 loss = (1.0 / max(water.shallowColor, 1e-3) - 1.0) * (kFadesInClarity * metres / water.clarity);
  return 1.0 / (1.0 + loss * (0.7 + 0.3 * loss));
}

// `color` as seen through `metres` of water that `illumination` falls on. The water's own glow is pale where there is little of it.
vec3 throughWater(WaterParams water, vec3 color, float metres, vec3 illumination) {
  const float kDeepGlow = 0.85;
  const float kShallowGlow = 1.25;
  float clear = exp(-kFadesInClarity * metres / water.clarity);
  vec3 tint = tintThrough(water, metres);
  vec3 glow = mix(kDeepGlow * water.deepColor, kShallowGlow * water.shallowColor * tint, clear * sqrt(clear));
  return mix(glow * illumination, color * tint, clear);
}

// The mirrored scene, or else `fallback`. The image of something `reach` metres away moves as the normal tilts.
vec3 mirrorColor(Screen screen, WaterPixel pixel, WaterSurface surface, bool fromAbove, float reach, vec3 fallback, sampler2D mirror) {
  const float kSideways = 0.5;
  const float kVertical = 1.4;  // Ripples stretch a reflection towards the eye more than they widen it.
  vec2 tilt = surface.normal.xz;
  vec3 shift = vec3(kSideways * tilt.x, -kVertical * dot(tilt, surface.toEye.xz), kSideways * tilt.y) * reach;
  // The mirror shows the side of the calm level that the eye is on, which in a wave may not be this one.
  bool fits = screen.mirrored && (screen.eye.y >= pixel.level) == fromAbove;
  return fits ? textureLod(mirror, bentUv(screen, pixel.uv, surface.position + shift, 0.5), 0.0).rgb : fallback;
}

// 0 in still air, and soon 1 in any wind.
float breeze(Wind wind) { return wind.ripples / (wind.ripples + 0.006); }

// What the waves multiply the light on a submerged point by. A patch of sunlight shrinks on its way down by the
// determinant of the map from surface to bed, which follows from the surface's curvature where the light came in.
float causticGain(WaterParams water, Lighting lighting, Wind wind, InteractionArea area, WaterSurface surface, vec3 point, float level, float sun,
                  sampler2D interaction, sampler2D normalMapBends, sampler2D normalMapTwists) {
  float depth = max(level - point.y, 0.0);
  vec3 down = sunUnderWater(lighting);
  vec2 entry = point.xz - down.xz * depth / max(-down.y, 0.5);

  // A curvature is three numbers: downwind, across the wind, and the twist between them.
  const float kSpanTexels = 1.5;
  mat2 axes = windAxes(wind);
  vec2 slope = disturbanceAt(interaction, area, entry).slope;
  vec2 downwind = slopeChange(interaction, area, entry, slope, axes[0], kSpanTexels) * axes;
  vec2 crosswind = slopeChange(interaction, area, entry, slope, axes[1], kSpanTexels) * axes;
  vec3 waves = vec3(downwind.x, crosswind.y, 0.5 * (downwind.y + crosswind.x));
  vec3 ripples = kCurvatureSpan * vec3(normalMapAt(normalMapBends, water, wind, entry, surface.broadNoise),
                                       normalMapAt(normalMapTwists, water, wind, entry, surface.broadNoise).x);

  // Gentle waves would focus metres below a pond's bed, so they count as steeper than they are, and any bed as about this deep.
  const float kWaveGain = 2.0;
  const float kRippleSlope = 0.43;
  const float kGustSlope = 0.3;
  const float kFocusDepth = 1.7;
  const float kHalfFocusAt = 0.35;
  const float kHalfFocusInCurrent = 0.08;
  float still = 1.0 - saturate(3.0 * surface.current.speed);
  vec3 curvature = kWaveGain * waves + ripples * (kRippleSlope + kGustSlope * surface.broadNoise.w) * breeze(wind) * still;
  vec3 bend = curvature * (1.0 - 1.0 / kWaterIndex) * kFocusDepth * depth / (depth + kHalfFocusAt);
  bend += surface.current.curvature * depth / (depth + kHalfFocusInCurrent);
  float shrink = (1.0 + bend.x) * (1.0 + bend.y) - bend.z * bend.z;

  const float kSunBlur = 0.012;  // The sun's width, like the pixel's, keeps the focus finite.
  const float kContrast = 0.36;
  const float kFadePerMetre = 0.3;
  float blur = kSunBlur + square(4.0 * surface.pixelMetres);
  float gain = inversesqrt((shrink * shrink + blur) / (1.0 + blur));
  float direct = sun * luminance(lighting.sunColor);
  float directShare = direct / (direct + luminance(lighting.skyAmbient) + 1e-4);
  return max(1.0 + kContrast * water.caustics * directShare * (gain - 1.0) / (1.0 + kFadePerMetre * depth), 0.0);
}
