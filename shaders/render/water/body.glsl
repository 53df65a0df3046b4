// The body of water being drawn: see render::BodyBlock.
#include "common/math.glsl"
#include "common/terrain.glsl"
#include "render/water/constants.glsl"

layout(std140) uniform WaterBody {
  vec2 centre;
  vec2 extent;
  float level;
  float lift;      // The surface stays within this of the level.
  float open;      // 1 if it reaches the horizon.
  float grounded;  // 1 if the scene has a terrain.
} body;

// How far a pond's outline is from its centre in each direction, as a share of its extent.
layout(std140) uniform WaterOutline { vec4 outlineShares[kShorePoints / 4]; };

// The ground under a point; far down where the scene has none.
Terrain bedAt(vec2 point) {
  Terrain bed = terrainAt(point);
  bed.height = body.grounded > 0.0 ? bed.height : body.level - 100.0;
  return bed;
}

float outlineShare(int index) { return outlineShares[index % kShorePoints / 4][index % 4]; }

// Under 1 inside the body, and 1 on its outline. It grows in proportion to the distance from the centre.
float outwardShare(vec2 point) {
  vec2 local = (point - body.centre) / body.extent;
  if (body.open > 0.0 || body.grounded == 0.0) return max(abs(local.x), abs(local.y));
  float place = (atan(local.y, local.x + 1e-9) / (2.0 * kPi) + 1.0) * float(kShorePoints);
  return length(local) / mix(outlineShare(int(place)), outlineShare(int(place) + 1), fract(place));
}
