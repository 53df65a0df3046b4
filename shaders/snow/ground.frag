// MARKED patches read the field. DETAIL is 0 in a reflection, 1 on the low tier and otherwise 2.
#pragma option MARKED
#pragma option DETAIL 0 1 2
#pragma option MAPPED
#pragma option DEBUG
#include "common/shadow.glsl"
#include "common/terrain.glsl"
#include "common/view.glsl"
#include "snow/debug.glsl"
#include "snow/field.glsl"
#include "snow/relief.glsl"
#include "snow/shading.glsl"

in vec2 vPoint;
in vec3 vPosition;
in vec2 vCell;
uniform sampler2D uSnowMap;
uniform sampler2D uDirtMap;
out vec4 oColor;

// Far slopes too steep to hold snow show rock, and lower ones are wooded.
vec3 distantLand(vec3 albedo, Terrain terrain, float distance) {
  vec4 noise = noiseAt(vPoint / 45.0);
  float rock = smoothstep(0.5, 0.62, length(terrain.slope) + 0.14 * noise.x);
  float woods = smoothstep(0.0, 0.12, 0.6 * noise.w + 0.55 - terrain.height / 48.0) * smoothstep(2.0, 6.0, terrain.height);
  float far = smoothstep(210.0, 300.0, distance);
  return mix(mix(albedo, vec3(0.16, 0.2, 0.36), 0.75 * rock * far), vec3(0.04, 0.12, 0.2), 0.85 * woods * far);
}

void main() {
  Terrain terrain = terrainAt(vPoint);
  mat2 groundFromPixel = mat2(dFdx(vPoint), dFdy(vPoint));
  vec2 spans = vec2(length(groundFromPixel[0]), length(groundFromPixel[1]));
  float pixel = mix(sqrt(spans.x * spans.y), max(spans.x, spans.y), 0.4);
  vec3 fromEye = vPosition - view.eye;
  vec3 toEye = -normalize(fromEye);

  vec4 mark = vec4(0.0);
#if MARKED
  mark = shapeAt(vPoint, levelFor(pixel));
#endif
  mark *= terrain.cover;
  float trodden = ramp(snow.dirtStart, snow.dirtEnd, mark.z) * ramp(0.0, 0.02, mark.z);
  float disturbed = saturate(6.0 * abs(mark.z));

  vec2 slope = terrain.slope - mark.xy * snow.displacement * snow.normalStrength;
  float mottle = 0.0;
#if DETAIL > 0
  vec3 ridges = windRidges(vPoint, pixel);
  slope += ridges.xy * snow.ridges * (1.0 - disturbed);
  mottle = ridges.z;
#endif
#if DETAIL > 1
  slope += grainSlope(vPoint, pixel) * snow.grain * (1.0 - 0.75 * trodden + 9.0 * saturate(-mark.z));
#endif

  vec3 top = snow.color;
  vec3 under = snow.dirtColor;
#if MAPPED
  top *= texture(uSnowMap, vPoint / snow.mapSize).rgb;
  under *= texture(uDirtMap, vPoint / snow.mapSize).rgb;
#endif
  Snow surface;
  surface.normal = normalFromSlope(slope);
  surface.albedo = mix(top * (0.97 + 0.035 * mottle * snow.ridges), under, trodden * snow.dirtVisibility);
  surface.albedo *= 1.0 + 0.3 * snow.rim * (saturate(-6.0 * mark.z) + ramp(0.0, 0.05, mark.z) * ramp(0.3, 0.05, mark.z));
  surface.smoothness = mix(snow.smoothness, snow.packedSmoothness, trodden);
  surface.hollow = saturate(mark.z * snow.displacement * 6.5);
  // Grooves gather shade and crests shed it, which keeps a tread readable on a floor that the sun does not reach.
  float groove = clamp(mark.w * snow.displacement * 260.0, -1.0, 0.6) * min(snow.normalStrength, 1.0);
  surface.albedo *= 1.0 - groove * trodden * (0.62 - 0.34 * snow.subsurfaceColor) * ramp(0.03, 0.01, pixel);

  // The snow ends raggedly at the shore, on ground that is dark where it is wet.
  vec4 pebbles = noiseAt(vPoint * 3.1) * ramp(0.4, 0.1, pixel);
  float bare = ramp(0.1, 0.02, terrain.cover - 0.6 * terrain.wet + 0.12 * pebbles.x);
  vec3 shore = snow.shoreColor * (1.0 + 0.22 * pebbles.w) * mix(0.5, 1.0, ramp(0.8, 1.0, terrain.wet) + ramp(0.3, -0.3, terrain.wet));
  surface.albedo = distantLand(mix(surface.albedo, shore, bare), terrain, length(vPoint));
  surface.glow = 1.0 - bare;

  float sunlit = sunShadow(vPosition, vec3(0.0));
  vec3 color = shadeSnow(surface, toEye, sunlit) + surface.albedo * lampLight(vPosition, surface.normal);
#if DETAIL > 1
  float sparkle = glints(vPoint, groundFromPixel, normalize(toEye + light.sunDirection + 1e-6) - surface.normal);
  color += light.sunColor * (6.0 * snow.glints * sparkle * sunlit * ramp(0.0, 0.15, dot(surface.normal, light.sunDirection)) * (1.0 - max(bare, trodden)));
#endif
  color = applyHaze(color, fromEye);
#if DEBUG
  color = debugColor(color, vPoint, vCell, mark.z, surface.normal, levelFor(pixel));
#endif
  oColor = vec4(color, 1.0);
}
