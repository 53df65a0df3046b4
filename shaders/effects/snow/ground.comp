// Shades the ground from its depth. DETAIL 1 adds the marks and a smoother shadow, 2 the wind ridges, and 3 the grain
// and glints. KIND, from effects/snow/kinds.glsl, leaves out what that kind of ground does not have.
#pragma option DETAIL 0 1 2 3
#pragma option KIND 0 1 2 3 4
#pragma option THAWING
#pragma option MAPPED
#pragma option DEBUG
#include "render/occlusion.glsl"
#include "common/shadow.glsl"
#include "common/terrain.glsl"
#include "common/tiles.glsl"
#include "common/view.glsl"
#include "effects/snow/bare.glsl"
#include "effects/snow/debug.glsl"
#include "effects/snow/field.glsl"
#include "effects/snow/relief.glsl"
#include "effects/snow/shading.glsl"

uniform sampler2D uDepth;
uniform sampler2D uSnowMap;
uniform sampler2D uDirtMap;

// How the point on the ground moves from one pixel to the next, from ray differentials (Igehy, 1999).
mat2 footprint(vec3 ray, float depth, vec2 slope) {
  vec3 normal = vec3(-slope.x, 1.0, -slope.y);
  vec3 slide = ray / min(dot(normal, ray), -0.02);
  vec3 across = view.across;
  vec3 up = view.up;
  return mat2((across - slide * dot(normal, across)).xz, (up - slide * dot(normal, up)).xz) * (depth / view.sharpness);
}

void shade(ivec2 texel) {
  float stored = texelFetch(uDepth, texel, 0).r;
  vec3 ray = viewRay((vec2(texel) + 0.5) / view.size);
  float depth = linearDepth(stored);
  vec3 position = view.eye + ray * depth;
  vec3 toEye = -normalize(ray);
  Terrain terrain = terrainAt(position.xz);
  // Back up along the normal, to where the point was before it sank.
  vec2 point = position.xz - terrain.slope * (terrain.height - position.y) / (1.0 + dot(terrain.slope, terrain.slope));
  mat2 groundFromPixel = footprint(ray, depth, terrain.slope);
  vec2 spans = vec2(length(groundFromPixel[0]), length(groundFromPixel[1]));
  float pixel = mix(sqrt(spans.x * spans.y), max(spans.x, spans.y), 0.4);

  float detail = DETAIL == 0 ? 0.0 : KIND == kAnyGround ? detailShare(terrain.shore, depth) : 1.0;
  vec4 mark = vec4(0.0);
  if (detail > 0.0 && KIND != kFreshSnow) {
    mark = shapeAt(point, levelFor(pixel)) * terrain.cover;
    mark.xy *= slopeShare(pixel) * (1.0 - 0.55 * weather.thaw);
  }
  float trodden = ramp(snow.dirtStart, snow.dirtEnd, mark.z) * ramp(0.0, 0.02, mark.z);
  vec2 slope = terrain.slope - mark.xy * snow.displacement * snow.normalStrength;
  vec2 markSlope = slope;
  if (MAPPED == 1) {
    // The noise floor shows wherever no mark is deeper than it.
    vec3 floorShape = noiseFloorShape(point, pixel);
    float exposed = ramp(floorShape.z + 0.04, floorShape.z, abs(mark.z)) * terrain.cover;
    slope -= floorShape.xy * exposed * snow.displacement * snow.normalStrength * snow.noiseRelief;
  }
  // Detail that is laid on from above would be drawn out into flutes on a wall.
  float level = ramp(1.6, 0.6, length(mark.xy) * snow.displacement);
  float mottle = 0.0;
  float lee = 0.0;
  float untouched = saturate(1.0 - 6.0 * abs(mark.z));
  if (DETAIL > 1 && detail > 0.0) {
    vec4 relief = windRelief(point, pixel, depth) * snow.ridges;
    slope += relief.xy * untouched;
    mottle = relief.z;
    lee = saturate(relief.w) * untouched;
  }
  if (DETAIL > 2 && detail > 0.0 && pixel < 0.08) slope += grainSlope(point, pixel) * snow.grain * (1.0 - 0.75 * trodden + 9.0 * saturate(-mark.z)) * level;

  vec2 rough = (slope - markSlope) * untouched;
  slope = mix(terrain.slope, slope, detail);

  vec4 bare = bareGround(KIND, point, terrain, pixel, slope);
  float slush = 0.0;
  if (THAWING == 1) {
    vec4 earth = thawedGround(point, terrain.height, pixel, max(mark.z, 0.0), slope, slush);
    bare = vec4(mix(earth.rgb, bare.rgb, bare.a), max(bare.a, earth.a));
  }

  // Patches have ragged edges, and keep clear of marks and of the shore.
  float grown = mottle + 1.5 * (slope.x - terrain.slope.x) + 3.0 * snow.patches - 1.5 - 9.0 * abs(mark.z) - 2.0 * ramp(0.8, 0.0, terrain.cover);
  vec3 top = mix(snow.color, snow.patchColor * (1.0 + 0.3 * mottle), ramp(-0.1, 0.1, grown) * saturate(20.0 * snow.patches));
  vec3 under = snow.dirtColor;
  if (MAPPED == 1) {
    mat2 uvFromPixel = groundFromPixel / snow.mapSize;
    top *= textureGrad(uSnowMap, point / snow.mapSize, uvFromPixel[0], uvFromPixel[1]).rgb;
    under *= textureGrad(uDirtMap, point / snow.mapSize, uvFromPixel[0], uvFromPixel[1]).rgb;
  }
  Snow surface;
  surface.normal = normalFromSlope(slope);
  surface.baseFacing = dot(normalFromSlope(mix(terrain.slope, markSlope, 0.45)), light.sunDirection);
  surface.albedo = top * (0.97 + 0.035 * mottle);
  if (mark.z != 0.0) {
    surface.albedo = mix(surface.albedo, under, trodden * snow.dirtVisibility);
    // From afar a whole mark is as shallow as its rim, so the rim fades out.
    float rim = (saturate(-6.0 * mark.z) + ramp(0.0, 0.05, mark.z) * ramp(0.3, 0.05, mark.z)) * ramp(0.12, 0.04, pixel);
    surface.albedo *= 1.0 + 0.3 * snow.rim * rim;
    // Grooves gather shade and crests shed it, which keeps a tread readable on a floor that the sun does not reach.
    float groove = clamp(mark.w * snow.displacement * 260.0, -1.0, 0.6) * min(snow.normalStrength, 1.0);
    surface.albedo *= 1.0 - groove * level * trodden * (0.62 - 0.34 * snow.subsurfaceColor) * ramp(0.03, 0.01, pixel);
  }
  surface.smoothness = mix(mix(mix(snow.smoothness, snow.packedSmoothness, trodden), 0.3, bare.a), 0.82, min(slush, 1.0)) + 0.17 * max(slush - 1.0, 0.0);
  surface.albedo = mix(surface.albedo * mix(vec3(1.0), vec3(0.55, 0.62, 0.68), min(slush, 1.0)), bare.rgb, bare.a);
  surface.hollow = saturate(mark.z * snow.displacement * 6.5);
  surface.lean = dot(rough, light.sunDirection.xz) + 0.12 * lee;
  surface.glow = 1.0 - bare.a;
  vec2 touched = KIND == kFarLand ? vec2(0.0) : contactAt(point);
  surface.hidden = touched.x;
  // Wet boots turn the floor of their prints to slush, and darken bare ground.
  float soaked = touched.y * max(trodden, bare.a * ramp(0.3, 0.7, touched.y));
  surface.albedo *= mix(vec3(1.0), vec3(0.24, 0.44, 0.46), soaked);
  surface.smoothness = mix(surface.smoothness, 0.93, soaked);

  // Ripples break up the edge of a shadow on the bed, and the water scatters light into it.
  float sunken = ramp(-0.4, -1.9, terrain.shore);
  vec3 shaded = position + vec3(slope.x - terrain.slope.x, 0.5, slope.y - terrain.slope.y) * (0.5 * sunken);
  // The foot of a wall is at the very edge of what the wall casts, so inside a mark the lookup moves up, clear of it.
  float sunlit = DETAIL > 0 ? sunShadow(shaded, vec3(0.0, 1.4 * ramp(0.05, 0.3, mark.z), 0.0)) : quickSunShadow(shaded, vec3(0.0));
  sunlit = mix(sunlit, 1.0, max(0.6 * light.overcast, 0.2 * sunken));  // Cloud spreads the sun's light out.
  sunlit *= 1.0 - 0.36 * lee * surface.glow;
  // Marks too small for their slopes to show still hold their share of shadow.
  sunlit *= 1.0 - (1.0 - slopeShare(pixel)) * clamp(14.0 * mark.z * snow.displacement, 0.0, 0.6);
  vec3 color = shadeSnow(surface, toEye, sunlit);
  // A lamp is lost in sunshine.
  color += surface.albedo * lampLight(position, surface.normal) * (1.0 - 0.9 * sunlit * saturate(light.sunColor.r - 0.3));
  if (DETAIL > 2) {
    float sparkle = 0.0;
    if (sunlit > 0.0 && pixel < 0.06) sparkle = glints(point, groundFromPixel * max(view.size.y * view.sharpness / 1000.0, 1.0), normalize(toEye + light.sunDirection + 1e-6) - surface.normal);
    sparkle *= sunlit * ramp(0.0, 0.15, dot(surface.normal, light.sunDirection)) * (1.0 - max(bare.a, trodden));
    color += light.sunColor * (6.0 * snow.glints * sparkle);
  }
  color = applyHaze(color, ray * depth);
  if (DEBUG == 1) color = debugColor(color, point, mark.z, surface.normal, levelFor(pixel));
  imageStore(uColor, texel, vec4(color, 1.0));
}
