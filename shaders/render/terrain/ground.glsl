// Shades the ground from its depth, once for each pixel. It finds the point, calls the snow's material
// (effects/snow/material), and adds what only Thaw's world has: bare ground, the thaw, wet prints, shadows and lamps.
//
// DETAIL 1 adds the marks and a smoother shadow, 2 the wind ridges, and 3 the grain and glints. KIND, from kinds.glsl,
// leaves out what that kind of ground does not have. MAPPED adds the maps and the noise floor's slopes.
// The compute shader that includes this file declares those options, and defines groundAt().
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/shadow.glsl"
#include "common/terrain.glsl"
#include "common/tiles.glsl"
#include "common/view.glsl"
#include "effects/snow/field.glsl"
#include "effects/snow/material/lighting.glsl"
#include "render/occlusion.glsl"
#include "render/terrain/bare.glsl"
#include "render/terrain/debug_views.glsl"
#include "render/terrain/detail.glsl"
#include "render/terrain/material_maps.glsl"
#include "render/terrain/snowpack.glsl"
#include "render/terrain/thawed_earth.glsl"
#include "render/terrain/thaw.glsl"

uniform sampler2D uDepth;

// The terrain, or the snow on a level.
struct Ground {
  Terrain terrain;  // Without the pack.
  Pack pack;
  float roofed;      // 1 under a level, and 0 in the open.
  float occludable;  // How far the map of ambient occlusion holds for it.
  float shadowBias;  // How far along its normal it looks its shadow up, in texels of the shadow map.
};

Ground groundAt(ivec2 texel, vec3 position);

// What a pixel sees of the ground.
struct GroundPixel {
  vec3 position;
  vec3 fromEye;
  float depth;  // Metres along the view's axis.
  Terrain land;     // Without the pack,
  Terrain terrain;  // and with it.
  Pack pack;
  SnowLeft left;
  float roofed;
  float occludable;
  float shadowBias;
  mat2 groundFromPixel;  // How the point moves on the ground from one pixel to the next, across and up.
  float detail;          // 1 where the ground has marks and relief, and 0 where it is plain.
};

GroundPixel locate(ivec2 texel) {
  GroundPixel seen;
  vec3 ray = viewRay((vec2(texel) + 0.5) / view.size);
  seen.depth = linearDepth(texelFetch(uDepth, texel, 0).r);
  seen.fromEye = ray * seen.depth;
  seen.position = view.eye + seen.fromEye;
  Ground ground = groundAt(texel, seen.position);
  seen.land = ground.terrain;
  seen.terrain = withPack(ground.terrain, ground.pack);
  seen.pack = ground.pack;
  seen.roofed = ground.roofed;
  seen.occludable = ground.occludable;
  seen.shadowBias = ground.shadowBias;
  // A compute shader has no derivatives, so these come from ray differentials (Igehy, 1999).
  vec3 normal = vec3(-seen.terrain.slope.x, 1.0, -seen.terrain.slope.y);
  vec3 slide = ray / min(dot(normal, ray), -0.02);
  vec3 across = view.across - slide * dot(normal, view.across);
  vec3 up = view.up - slide * dot(normal, view.up);
  seen.groundFromPixel = mat2(across.xz, up.xz) * (seen.depth / view.upsampling);
  if (THAWING == 1) {
    seen.left = snowLeftAt(seen.position.xz, seen.land, seen.pack, pixelWidth(seen.groundFromPixel));
    seen.terrain.height -= seen.left.drop * snow.displacement;
    // Bare ground has the land's own slope.
    seen.terrain.slope = mix(seen.terrain.slope, seen.land.slope, ramp(0.1, -0.05, seen.left.old) * saturate(4.0 * seen.left.thaw));
  }
  seen.detail = DETAIL == 0 ? 0.0 : KIND == kAnyGround ? detailShare(seen.terrain.shore, seen.depth) : 1.0;
  return seen;
}

SnowPoint readMarks(GroundPixel seen) {
  Terrain terrain = seen.terrain;
  // Back up along the land's normal, to where the point was before it sank.
  vec2 point = seen.position.xz - seen.land.slope * (terrain.height - seen.position.y) / (1.0 + dot(seen.land.slope, seen.land.slope));
  float pixel = pixelWidth(seen.groundFromPixel);
  MarkShape mark = noMark();
  if (seen.detail > 0.0 && KIND != kFreshSnow) {
    mark = inThinSnow(markAt(point, levelFor(pixel)), terrain.cover);
    mark.gradient *= slopeShare(pixel) * unslumpedShare(snowMelt.thaw);
  }
  return SnowPoint(point, terrain.slope, terrain.cover, mark, pixel, seen.depth);
}

SnowSlopes slopesOfSnow(GroundPixel seen, SnowPoint at) {
  SnowSlopes slopes = markSlopes(snow, at);
  if (MAPPED == 1) slopes = addNoiseFloor(snow, uFloorNoise, at, slopes);
  if (DETAIL > 1 && seen.detail > 0.0) slopes = addWindRelief(snow, uNoise, at, slopes);
  if (DETAIL > 2 && seen.detail > 0.0) slopes = addGrain(snow, uNoise, at, slopes);
  if (DETAIL > 0 && KIND < kFreshSnow && seen.pack.broken > 0.0) {
    // Clods replace the wind's relief. A foot flattens them, but not in a wall, and a few have fallen into any trench.
    const float kCrumbsInTrench = 0.3;
    float inWall = ramp(0.4, 1.0, length(slopes.marked - seen.land.slope));
    float onFloor = max(untouchedShare(at.mark) * ramp(0.0, 0.3, at.cover), kCrumbsInTrench * ramp(0.0, -0.05, seen.pack.lift));
    float loose = seen.pack.broken * max(onFloor, inWall);
    vec3 clods = clodRelief(seen.position, slopes.marked, at.pixel, loose * min(snow.crumble, 1.5));
    slopes = addDetail(slopes, clods.xy - 0.8 * loose * slopes.detail);
    slopes.lee = mix(slopes.lee, clods.z, loose);
  }
  slopes.total = mix(at.groundSlope, slopes.total, seen.detail);
  return slopes;
}

// The shore, the rock and scraped soil, over what the thaw has uncovered.
ThawedEarth uncoveredGround(GroundPixel seen, SnowPoint at, inout vec2 slope) {
  const float kBrighterWhenDry = 1.6;
  const float kDusting = 0.14;
  const float kBuryingLift = 0.04;
  BareGround bare = bareGround(snow, uNoise, KIND, at.point, seen.land, at.pixel, slope);
  // Pushed snow buries whatever it lands on. Fallen snow stays on a shore once the water beside it has frozen.
  float fallen = uIced * ramp(kFullCover, 0.9 * kFullCover, seen.land.shore) * (THAWING == 1 ? seen.left.depth * snow.displacement : seen.pack.lift);
  bare.share *= ramp(kBuryingLift, 0.0, max(seen.pack.lift * seen.pack.broken, fallen));
  if (KIND < kFreshSnow && seen.pack.lift < 0.0 && seen.terrain.cover < 0.5) {
    BareGround soil = scrapedSoil(at.point, seen.terrain.cover * snow.displacement, seen.pack.lift, at.pixel);
    if (THAWING == 1) soil.share *= ramp(0.25, 0.05, seen.left.thaw);  // It turns to mud.
    bare = BareGround(mix(soil.color, bare.color, bare.share), max(soil.share, bare.share) * (1.0 - snowInPitAt(at.point)));
  }
  bare.color = mix(bare.color, bare.color * kBrighterWhenDry + kDusting * snow.color, seen.roofed);
  if (THAWING == 0) return ThawedEarth(bare, 0.0);
  ThawedEarth earth = thawedEarth(snow, uNoise, seen.left, at.point, at.pixel, max(at.mark.depth, 0.0), slope);
  return withBareOnTop(earth, bare);
}

// Objects hide the sky. Wet boots turn the floor of their prints to slush, and darken bare ground.
void addContacts(inout SnowSurface surface, vec2 point, float bare) {
  const vec3 kSoakedTint = vec3(0.24, 0.44, 0.46);
  const float kSoakedSmoothness = 0.93;
  vec2 hiddenAndWet = KIND == kFarLand ? vec2(0.0) : occlusionAt(point);
  float soaked = hiddenAndWet.y * max(surface.trodden, bare * ramp(0.3, 0.7, hiddenAndWet.y));
  surface.occlusion = hiddenAndWet.x;
  surface.albedo *= mix(vec3(1.0), kSoakedTint, soaked);
  surface.smoothness = mix(surface.smoothness, kSoakedSmoothness, soaked);
}

// 1 in the sun and 0 in shadow.
float sunReaching(GroundPixel seen, SnowPoint at, vec2 slope) {
  const float kBiasInMarks = 1.4;  // In texels of the shadow map.
  const float kSpreadByWater = 0.2;
  const float kShadePerMetreOfMark = 14.0;
  // Under water, ripples break up the edge of a shadow.
  float sunken = ramp(-0.4, -1.9, seen.terrain.shore);
  vec2 wobble = slope - at.groundSlope;
  vec3 position = seen.position + vec3(wobble.x, 0.5, wobble.y) * (0.5 * sunken);
  // Far off, the coarse mesh bridges the foot of a cliff, and would stand clear of its shadow.
  position.y -= (1.0 - seen.detail) * max(seen.position.y - seen.terrain.height, 0.0);
  // The foot of a wall is at the very edge of what the wall casts, so inside a mark the lookup moves up, clear of it.
  vec3 bias = vec3(0.0, kBiasInMarks * ramp(0.05, 0.3, at.mark.depth), 0.0);
  bias += seen.shadowBias * normalFromSlope(at.groundSlope);
  float sunlit = DETAIL > 0 ? sunShadow(position, bias) : quickSunShadow(position, bias);
  sunlit = mix(sunlit, 1.0, max(kSunSpreadByCloud * light.overcast, kSpreadByWater * sunken));
  // Marks that are too small for their slopes to show still hold their share of shadow.
  return sunlit * (1.0 - (1.0 - slopeShare(at.pixel)) * clamp(kShadePerMetreOfMark * at.mark.depth * snow.displacement, 0.0, 0.6));
}

vec3 lightGround(GroundPixel seen, SnowPoint at, SnowSurface surface, float sunlit) {
  const float kRowsForOnePixelGlints = 1000.0;  // In a taller picture they grow with it.
  vec3 toEye = -normalize(seen.fromEye);
  vec3 color = shadeSnow(snow, light, surface, toEye, sunlit);
  float lostInSunshine = 0.9 * sunlit * saturate(light.sunColor.r - 0.3);
  color += surface.albedo * lampLight(seen.position, surface.normal) * (1.0 - lostInSunshine);
  float glintSize = max(view.size.y * view.upsampling / kRowsForOnePixelGlints, 1.0);
  if (DETAIL > 2) color += sparkle(snow, light, at, surface, seen.groundFromPixel * glintSize, toEye, sunlit);
  return applyHaze(color, seen.fromEye);
}

void shade(ivec2 texel) {
  const float kSkyHiddenByRoof = 0.4;
  GroundPixel seen = locate(texel);
  SnowPoint at = readMarks(seen);
  SnowSlopes slopes = slopesOfSnow(seen, at);
  ThawedEarth earth = uncoveredGround(seen, at, slopes.total);
  GroundMaps maps = GroundMaps(kNoMaps, kNoMaps, MapSample(vec3(1.0), vec2(0.0), kBareSmoothness));
  if (MAPPED == 1) {
    maps = groundMapsAt(MapPlace(at.point, seen.groundFromPixel), seen.terrain.shore, kBareSmoothness);
    slopes = addMapRelief(snow, at, slopes, maps, earth.ground.share);
  }

  SnowSurface surface = snowSurface(snow, at, slopes, maps.untouched.color, maps.soil.color);
  if (MAPPED == 1) surface.smoothness = mix(maps.untouched.smoothness, maps.soil.smoothness, surface.trodden);
  if (KIND < kFreshSnow) surface.hollow = max(surface.hollow, slopes.lee * seen.pack.broken);
  layBare(surface, earth, maps.bare);
  addContacts(surface, at.point, earth.ground.share);
  surface.occlusion = max(surface.occlusion * seen.occludable, kSkyHiddenByRoof * seen.roofed);

  vec3 color = lightGround(seen, at, surface, sunOnSurface(surface, sunReaching(seen, at, slopes.total)));
  if (DEBUG == 1) color = debugColor(color, at, surface.normal);
  putColor(texel, vec4(color, 1.0));
}
