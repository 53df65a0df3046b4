// Normal and roughness maps for the snow, the soil and bare ground. A map lies on the ground with its right towards +X and its top
// towards -Z.
#include "effects/snow/material/surface.glsl"

// What the maps of one material say at a point.
struct MapSample {
  vec3 color;
  vec2 slope;
  float smoothness;
};

const MapSample kNoMaps = MapSample(vec3(1.0), vec2(0.0), 0.0);

struct GroundMaps {
  MapSample untouched;
  MapSample soil;
  MapSample bare;
};

// `texel` is the red and green of a tangent-space normal map. Blue follows from them, so a map may leave it out.
vec2 slopeFromNormalMap(SnowParams snow, vec2 texel) {
  const float kLeastUpness = 0.2;
  vec2 tilt = 2.0 * texel - 1.0;
  float upness = sqrt(max(1.0 - dot(tilt, tilt), kLeastUpness * kLeastUpness));
  return vec2(-tilt.x, snow.flipGreen ? -tilt.y : tilt.y) * (snow.normalMapStrength / upness);
}

float soilMapSize(SnowParams snow) { return snow.dirtMapSize > 0.0 ? max(snow.dirtMapSize, 0.01) : snow.mapSize; }

// Bare ground has the shore's maps only near water, which `fromWater`, the `shore` of the struct Terrain, tells.
MapSample nearWaterOnly(MapSample mapped, float fromWater, float smoothness) {
  const vec2 kTopOfShore = vec2(0.6, 0.75);
  float share = ramp(kTopOfShore.y, kTopOfShore.x, fromWater);
  return MapSample(mix(vec3(1.0), mapped.color, share), mapped.slope * share, mix(smoothness, mapped.smoothness, share));
}

// The snow's relief gives way to the soil's in a mark. Walls have neither, as it would be drawn out down them.
// `bare` is the share of the pixel that has no snow.
SnowSlopes addMapRelief(SnowParams snow, SnowPoint at, SnowSlopes slopes, GroundMaps maps, float bare) {
  vec2 onSnow = mix(maps.untouched.slope, maps.soil.slope, troddenShare(snow, at.mark)) * levelShare(snow, at.mark);
  return addDetail(slopes, mix(onSnow, maps.bare.slope, bare));
}
