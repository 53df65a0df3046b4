// The user's maps for the snow, the soil and the shore, as render::MaterialMaps binds them.
#include "effects/snow/material/maps.glsl"
#include "params/snow_block.glsl"

uniform sampler2D uSnowMap;
uniform sampler2D uDirtMap;
uniform sampler2D uShoreMap;
// Each of these has a normal map in red and green, and a roughness map in blue.
uniform sampler2D uSnowFinish;
uniform sampler2D uDirtFinish;
uniform sampler2D uShoreFinish;

// Where a pixel lies on the ground.
struct MapPlace {
  vec2 point;
  mat2 groundFromPixel;
};

vec3 mapTexel(sampler2D map, MapPlace place, float size) {
  return textureGrad(map, place.point / size, place.groundFromPixel[0] / size, place.groundFromPixel[1] / size).rgb;
}

// `given` says which of the colour, normal and roughness maps there are. With none, the result is white and flat, and
// has this `smoothness`.
MapSample sampleMaps(sampler2D colors, sampler2D finishes, bvec3 given, MapPlace place, float size, float smoothness) {
  MapSample result = MapSample(vec3(1.0), vec2(0.0), smoothness);
  if (given.x) result.color = mapTexel(colors, place, size);
  if (given.y || given.z) {
    vec3 finish = mapTexel(finishes, place, size);
    if (given.y) result.slope = slopeFromNormalMap(snow, finish.rg);
    if (given.z) result.smoothness = 1.0 - finish.b;
  }
  return result;
}

MapSample snowMapsAt(MapPlace place) {
  bvec3 given = bvec3(snow.mapGiven, snow.normalMapGiven, snow.roughnessMapGiven);
  return sampleMaps(uSnowMap, uSnowFinish, given, place, snow.mapSize, snow.smoothness);
}

MapSample soilMapsAt(MapPlace place) {
  bvec3 given = bvec3(snow.dirtMapGiven, snow.dirtNormalMapGiven, snow.dirtRoughnessMapGiven);
  return sampleMaps(uDirtMap, uDirtFinish, given, place, soilMapSize(snow), snow.packedSmoothness);
}

MapSample shoreMapsAt(MapPlace place, float shore, float smoothness) {
  bvec3 given = bvec3(snow.shoreMapGiven, snow.shoreNormalMapGiven, snow.shoreRoughnessMapGiven);
  MapSample mapped = sampleMaps(uShoreMap, uShoreFinish, given, place, snow.shoreMapSize, smoothness);
  return nearWaterOnly(mapped, shore, smoothness);
}

GroundMaps groundMapsAt(MapPlace place, float shore, float bareSmoothness) {
  return GroundMaps(snowMapsAt(place), soilMapsAt(place), shoreMapsAt(place, shore, bareSmoothness));
}
