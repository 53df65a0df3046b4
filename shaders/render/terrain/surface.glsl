// The one function that gives the ground's surface to every pass.
#pragma option DISPLACED
#pragma option NOISE_FLOOR
#pragma option THAWING
#pragma option SHELTERED
#include "common/math.glsl"
#include "common/terrain.glsl"
#include "common/view.glsl"
#include "effects/snow/field.glsl"
#include "render/level/shelter.glsl"
#include "render/terrain/lod.glsl"
#include "render/terrain/snowpack.glsl"
#include "render/terrain/thaw.glsl"

uniform vec2 uEdge;  // As in ground.tesc.
uniform vec2 uSink;  // In metres, and for each metre from the eye.

// It depends on the point and the eye alone, so that neighbouring patches agree along their edge.
vec3 groundSurface(vec2 point) {
  Terrain terrain = terrainAt(point);
  float shelter = SHELTERED == 1 ? levelShelter(levelUv(point)) : 0.0;
  if (SHELTERED == 1) terrain = sheltered(terrain, shelter);
  Terrain land = terrain;
  Pack pack = shareOf(DISPLACED == 1 ? packAt(point) : driftsAt(point), (1.0 - shelter) * shareAshore(land));
  terrain = withPack(land, pack);
  if (THAWING == 1) {
    SnowLeft left = snowLeftAt(point, land, pack, 0.0);
    terrain.height -= left.drop * snow.displacement;
    terrain.cover = min(terrain.cover, left.depth);
  }
  vec3 position = vec3(point.x, terrain.height, point.y);
#if DISPLACED
  float edge = distance(position, view.eye) * uEdge.y;
  float depth = min(depthAt(point, levelFor(0.5 * edge)), 1.0);
  if (NOISE_FLOOR == 1) depth = pressedDepth(snow, uFloorNoise, point, depth);
  // Marks too far off for the mesh to resolve flatten out, and live on in the shading.
  depth *= ramp(kFlatEdge * snow.displacement, kFlatteningEdge * snow.displacement, edge);
  // A mark in a pile has no lip, which would stand on its crest as a row of spikes.
  if (depth < 0.0) depth *= 1.0 - pack.broken;
  // Along the normals of a lumpy pile, the mesh would fold.
  position = displace(snow, position, normalFromSlope(land.slope), depth * terrain.cover);
#else
  // A coarse stand-in stays under the true surface, so that it neither shades nor hides it.
  position.y -= uSink.x + uSink.y * distance(position, view.eye);
#endif
  return position;
}
