// From a mark to a surface: the tutorial's surf(). Call markSlopes(), then any of the three that add detail, and then
// snowSurface(). A slope is metres of rise for each metre along X and along Z.
#include "effects/snow/material/mark.glsl"
#include "effects/snow/material/relief.glsl"

// The point that is being shaded.
struct SnowPoint {
  vec2 point;        // World X and Z, before it sank.
  vec2 groundSlope;  // Of the untouched ground.
  float cover;       // The snow's depth there, as a share of its full depth.
  MarkShape mark;
  float pixel;  // The metres of ground that the pixel covers.
  float eyeDistance;
};

struct SnowSlopes {
  vec2 marked;   // The ground with its marks.
  vec2 detail;   // What the noise floor, the ridges and the grain add.
  vec2 total;    // The two together.
  float mottle;  // These two are as in WindRelief.
  float lee;
};

struct SnowSurface {
  vec3 albedo;
  vec3 normal;
  vec3 broadNormal;  // With no detail, and with the marks flattened by about half.
  vec2 roughSlope;   // The detail on untouched snow.
  float smoothness;
  float trodden;       // 0 where it is loose, and 1 where it is packed and the soil shows.
  float hollow;        // 0 in the open, and 1 deep in a mark.
  float lee;           // How far it is into the lee of a wind step.
  float translucency;  // 1 for snow, and 0 for anything that light does not pass through.
  float occlusion;     // The share of the sky that objects hide.
};

// SnowPoint.pixel, from how the point moves on the ground from one pixel to the next, across and up.
float pixelWidth(mat2 groundFromPixel) {
  const float kAnisotropy = 0.4;  // How much it leans towards the pixel's longer side.
  vec2 sides = vec2(length(groundFromPixel[0]), length(groundFromPixel[1]));
  return mix(sqrt(sides.x * sides.y), max(sides.x, sides.y), kAnisotropy);
}

// The tutorial's dirtFactor.
float troddenShare(SnowParams snow, MarkShape mark) { return ramp(snow.dirtStart, snow.dirtEnd, mark.depth) * ramp(0.0, 0.02, mark.depth); }

// 1 away from marks, falling to 0 inside one and on its lip.
float untouchedShare(MarkShape mark) { return saturate(1.0 - 6.0 * abs(mark.depth)); }

// 1 on a mark's floor and in the open, falling to 0 on its walls.
float levelShare(SnowParams snow, MarkShape mark) { return ramp(1.6, 0.6, length(mark.gradient) * snow.displacement); }

// The field holds depth, not height, so the surface slopes against its gradient.
SnowSlopes markSlopes(SnowParams snow, SnowPoint at) {
  vec2 slope = at.groundSlope - at.mark.gradient * snow.displacement * snow.normalStrength;
  return SnowSlopes(slope, vec2(0.0), slope, 0.0, 0.0);
}

SnowSlopes addDetail(SnowSlopes slopes, vec2 slope) {
  return SnowSlopes(slopes.marked, slopes.detail + slope, slopes.total + slope, slopes.mottle, slopes.lee);
}

// The noise floor shows wherever no mark is deeper than it.
SnowSlopes addNoiseFloor(SnowParams snow, sampler2D floorNoise, SnowPoint at, SnowSlopes slopes) {
  const float kBlendDepth = 0.04;
  float texel = kFloorNoiseSide / (snow.noiseScale * float(textureSize(floorNoise, 0).x));
  float spacing = max(texel, at.pixel);
  float mipLevel = log2(spacing / texel);
  float depth = noiseFloorAt(snow, floorNoise, at.point, mipLevel);
  vec2 beside = vec2(noiseFloorAt(snow, floorNoise, at.point + vec2(spacing, 0.0), mipLevel),
                     noiseFloorAt(snow, floorNoise, at.point + vec2(0.0, spacing), mipLevel));
  // The built-in noise has no mipmaps, so it fades out before it could shimmer.
  float shown = snow.noiseMapGiven ? 1.0 : ramp(6.0, 2.0, at.pixel / texel);
  shown *= ramp(depth + kBlendDepth, depth, abs(at.mark.depth)) * at.cover;
  return addDetail(slopes, (depth - beside) / spacing * shown * snow.displacement * snow.normalStrength * snow.noiseRelief);
}

SnowSlopes addWindRelief(SnowParams snow, sampler2D noise, SnowPoint at, SnowSlopes slopes) {
  // Ridges that are larger in all directions have the same slopes.
  float shrink = 1.0 / snow.ridgeScale;
  WindRelief wind = windRelief(noise, at.point * shrink, at.pixel * shrink, at.eyeDistance * shrink);
  float untouched = untouchedShare(at.mark);
  SnowSlopes result = addDetail(slopes, wind.slope * snow.ridges * untouched);
  result.mottle = wind.mottle * snow.ridges;
  result.lee = saturate(wind.lee * snow.ridges) * untouched;
  return result;
}

// Packed snow has less grain, and a lip has more. Walls have none: laid on from above, it would be drawn out into flutes.
SnowSlopes addGrain(SnowParams snow, sampler2D noise, SnowPoint at, SnowSlopes slopes) {
  const float kLostWhenPacked = 0.75;
  const float kGainedOnLip = 9.0;
  if (at.pixel >= kWidestGrainPixel) return slopes;
  float amount = 1.0 - kLostWhenPacked * troddenShare(snow, at.mark) + kGainedOnLip * saturate(-at.mark.depth);
  return addDetail(slopes, grainSlope(noise, at.point, at.pixel) * snow.grain * amount * levelShare(snow, at.mark));
}

// Untouched ground: snow, with patches of a second colour. Their edges are ragged, and keep clear of marks and thin snow.
vec3 untouchedColor(SnowParams snow, SnowPoint at, SnowSlopes slopes) {
  float ragged = slopes.mottle + 1.5 * (slopes.total.x - at.groundSlope.x);
  float clearance = 9.0 * abs(at.mark.depth) + 2.0 * ramp(0.8, 0.0, at.cover);
  float inPatch = ramp(-0.1, 0.1, ragged + 3.0 * (snow.patches - 0.5) - clearance) * saturate(20.0 * snow.patches);
  return mix(snow.color, snow.patchColor * (1.0 + 0.3 * slopes.mottle), inPatch) * (0.98 + 0.02 * slopes.mottle);
}

// The soil shows in a mark, its rim is brighter, and its grooves are darker.
vec3 markedColor(SnowParams snow, SnowPoint at, vec3 untouched, vec3 soil) {
  const float kRimGain = 0.3;
  const float kGrooveShadePerMetre = 260.0;
  float depth = at.mark.depth;
  float trodden = troddenShare(snow, at.mark);
  vec3 color = mix(untouched, soil, trodden * snow.dirtVisibility);
  // From afar a whole mark is as shallow as its rim, so the rim fades out.
  float rim = (saturate(-6.0 * depth) + ramp(0.0, 0.05, depth) * ramp(0.3, 0.05, depth)) * ramp(0.12, 0.04, at.pixel);
  color *= 1.0 + kRimGain * snow.rim * rim;
  // Grooves gather shade and crests shed it, which keeps a tread readable on a floor that the sun does not reach.
  float groove = clamp(at.mark.groove * snow.displacement * kGrooveShadePerMetre, -1.0, 0.6) * min(snow.normalStrength, 1.0);
  vec3 absorbed = 0.62 - 0.34 * snow.subsurfaceColor;
  return color * (1.0 - groove * levelShare(snow, at.mark) * trodden * absorbed * ramp(0.03, 0.01, at.pixel));
}

// `snowTexel` and `soilTexel` are the colours of _SnowTex and _DirtTex here, or white.
SnowSurface snowSurface(SnowParams snow, SnowPoint at, SnowSlopes slopes, vec3 snowTexel, vec3 soilTexel) {
  const float kHollowPerMetre = 6.5;
  SnowSurface surface;
  surface.albedo = untouchedColor(snow, at, slopes) * snowTexel;
  if (at.mark.depth != 0.0) surface.albedo = markedColor(snow, at, surface.albedo, snow.dirtColor * soilTexel);
  surface.normal = normalFromSlope(slopes.total);
  surface.broadNormal = normalFromSlope(mix(at.groundSlope, slopes.marked, 0.45));
  surface.roughSlope = slopes.detail * untouchedShare(at.mark);
  surface.trodden = troddenShare(snow, at.mark);
  surface.smoothness = mix(snow.smoothness, snow.packedSmoothness, surface.trodden);
  surface.hollow = saturate(at.mark.depth * snow.displacement * kHollowPerMetre);
  surface.lee = slopes.lee;
  surface.translucency = 1.0;
  surface.occlusion = 0.0;
  return surface;
}
