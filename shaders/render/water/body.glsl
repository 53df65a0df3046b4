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
  vec2 cells;      // How many cells of the terrain a lake spans; 0 for any other body.
} body;

// How far a pond's outline is from its centre in each direction, as a share of its extent.
layout(std140) uniform WaterOutline { vec4 outlineShares[kShorePoints / 4]; };

uniform sampler2D uLakeCells;  // See render::Outline::cells.

// The ground under a point; far down where the scene has none.
Terrain bedAt(vec2 point) {
  Terrain bed = terrainAt(point);
  bed.height = body.grounded > 0.0 ? bed.height : body.level - 100.0;
  return bed;
}

float outlineShare(int index) { return outlineShares[index % kShorePoints / 4][index % 4]; }

// Under 1 inside the body, and 1 on its outline, which for a lake is its rectangle.
// It grows in proportion to the distance from the centre.
float outwardShare(vec2 point) {
  vec2 local = (point - body.centre) / body.extent;
  if (body.open > 0.0 || body.grounded == 0.0 || body.cells.x > 0.0) return max(abs(local.x), abs(local.y));
  float place = (atan(local.y, local.x + 1e-9) / (2.0 * kPi) + 1.0) * float(kShorePoints);
  return length(local) / mix(outlineShare(int(place)), outlineShare(int(place) + 1), fract(place));
}

// Whether a point of a lake's rectangle is inside its outline.
bool inLake(vec2 point) {
  ivec2 cell = ivec2(clamp((0.5 + 0.5 * (point - body.centre) / body.extent) * body.cells, vec2(0.0), body.cells - 1.0));
  uint bits = packUnorm4x8(texelFetch(uLakeCells, ivec2(cell.x / kCellsInTexel, cell.y), 0));
  return bitfieldExtract(bits, cell.x % kCellsInTexel, 1) != 0u;
}

bool insideOutline(vec2 point) { return outwardShare(point) < 1.0 && (body.cells.x == 0.0 || inLake(point)); }
