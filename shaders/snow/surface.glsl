// The one function that gives the ground's surface to every pass.
#pragma option DISPLACED
#include "common/math.glsl"
#include "common/terrain.glsl"
#include "common/view.glsl"
#include "snow/field.glsl"

uniform float uEdgeRadians;

// It depends on the point and the eye alone, so that neighbouring patches agree along their edge.
vec3 groundSurface(vec2 point) {
  Terrain terrain = terrainAt(point);
  vec3 position = vec3(point.x, terrain.height, point.y);
#if DISPLACED
  float edge = distance(position, view.eye) * uEdgeRadians;
  float depth = min(applyNoiseFloor(depthAt(point, levelFor(0.5 * edge)), point), 1.0);
  // Marks too far off for the mesh to resolve flatten out, and live on in the shading.
  float resolved = snow.flatFallback ? 0.0 : ramp(2.4 * snow.displacement, 1.4 * snow.displacement, edge);
  position -= normalFromSlope(terrain.slope) * (depth * snow.displacement * terrain.cover * resolved);
#else
  // A coarse stand-in stays under the true surface, so that it neither shades nor hides it.
  position.y -= 0.02 + 0.004 * distance(position, view.eye);
#endif
  return position;
}
