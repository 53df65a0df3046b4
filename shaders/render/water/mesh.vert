// A body's displaced grid. It is finest over the interaction area, and ends at a pond's outline or at the horizon.
#include "common/view.glsl"
#include "render/water/area.glsl"
#include "render/water/lift.glsl"

uniform int uCells;
uniform vec4 uBounds;  // The least and the greatest X and Z of the body.

out float vEyeDepth;
out vec2 vPoint;

// The point at `share` of the way across the grid.
vec2 gridPoint(vec2 share) {
  const float kCellsInArea = 0.7;  // At least this share of the cells spans the interaction area.
  vec2 low = body.open > 0.0 ? min(uBounds.xy, area.origin) : uBounds.xy;
  vec2 high = body.open > 0.0 ? max(uBounds.zw, areaPoint(vec2(1.0))) : uBounds.zw;
  vec2 fineLow = clamp(area.origin, low, high);
  vec2 fineSize = clamp(areaPoint(vec2(1.0)), low, high) - fineLow;
  vec2 coarseSize = high - low - fineSize;
  vec2 fineShare = max(fineSize / (high - low), kCellsInArea * fineSize * area.inverseSide);
  vec2 sharePerCoarseMetre = max(1.0 - fineShare, 1e-6) / max(coarseSize, 1e-6);
  vec2 inFine = clamp(share - (fineLow - low) * sharePerCoarseMetre, vec2(0.0), fineShare);
  return low + inFine / max(fineShare, 1e-6) * fineSize + min((share - inFine) / sharePerCoarseMetre, coarseSize);
}

void main() {
  ivec2 index = ivec2(gl_VertexID % (uCells + 1), gl_VertexID / (uCells + 1));
  vec2 share = vec2(index) / float(uCells);
  vec2 point = gridPoint(share);
  if (body.open == 0.0) point = body.centre + (point - body.centre) / max(outwardShare(point), 1.0);
  vec3 world = vec3(point.x, surfaceHeight(point), point.y);
  if (body.open > 0.0 && any(equal(index % uCells, ivec2(0)))) {
    world = vec3(body.centre + (2.0 * share - 1.0) * float(kHorizonMetres), body.level).xzy;
  }
  gl_Position = view.clipFromWorld * vec4(world, 1.0);
  vEyeDepth = gl_Position.w;
  vPoint = world.xz;
}
