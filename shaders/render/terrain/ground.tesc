// Chooses how finely a patch is tessellated. Every level is a power of two, so the vertices lie on one lattice in the
// world, and the ground does not swim as the camera moves.
#include "common/terrain.glsl"
#include "common/view.glsl"
#include "render/terrain/lod.glsl"
#include "render/terrain/patch.glsl"

layout(vertices = 1) out;

uniform vec2 uEdge;  // The longest edge in marked ground: in metres, and for each metre from the eye.
uniform float uFinestMarks;
uniform float uDeck;  // The mesh lies no lower than this.

in GroundPatch vPatch[];
patch out vec3 tCornerAndSize;

const float kHighestLevel = 64.0;  // As OpenGL guarantees.

// The cells along a stretch of ground that is `size` long. With at least two, a neighbour of half the size has one.
float cellsFor(vec2 middle, float size, float roughness, float marked) {
  precise vec3 point = vec3(middle.x, max(terrainAt(middle).height, uDeck), middle.y);
  float edge = uEdge.x + uEdge.y * max(distance(point, view.eye) - 0.25 * size, 0.0);
  precise float cells = size / wantedSpacing(edge, roughness, marked > 0.0, uFinestMarks);
  return clamp(exp2(ceil(log2(cells))), 2.0, kHighestLevel);
}

// The patches on both sides of an edge work its level out from the same numbers, so no crack opens between them.
// Beside a neighbour of twice the size, those are the numbers of that neighbour's whole edge.
float outerLevel(GroundPatch ground, int side) {
  float sideLength = ground.sideLengths[side];
  vec2 along = (side & 1) == 0 ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
  vec2 start = ground.corner + along.yx * (side < 2 ? 0.0 : ground.size);
  if (sideLength > ground.size) start -= along * mod(dot(start, along), sideLength);
  float cells = cellsFor(start + along * (0.5 * sideLength), sideLength, ground.sideRoughness[side], ground.sideMarked[side]);
  return round(cells * ground.size / sideLength);
}

void main() {
  GroundPatch ground = vPatch[0];
  for (int side = 0; side < 4; ++side) gl_TessLevelOuter[side] = outerLevel(ground, side);
  float inner = round(cellsFor(ground.corner + 0.5 * ground.size, ground.size, ground.roughness, ground.marked));
  gl_TessLevelInner[0] = inner;
  gl_TessLevelInner[1] = inner;
  tCornerAndSize = vec3(ground.corner, ground.size);
}
