// Puts one vertex of a patch of the ground on the snow that lies on a body's ice.
#include "common/view.glsl"
#include "render/ice/snow.glsl"
#include "render/terrain/lod.glsl"

layout(quads, equal_spacing, cw) in;

uniform vec2 uEdge;  // As in ground.tesc.

patch in vec3 tCornerAndSize;
out vec3 vPointAndSunk;

void main() {
  const float kClearance = 0.002;  // Metres between the floor of a full press and the ice.
  vec2 point = tCornerAndSize.xy + gl_TessCoord.xy * tCornerAndSize.z;
  IcePoint ice = iceAt(point, true);
  float depth = snowOnIce(point, ice);
  vec3 position = vec3(point.x, sheet.level + kFreeboard * ice.thickness + kClearance + depth, point.y);
  float edge = distance(position, view.eye) * uEdge.y;
  float mark = depthAt(point, levelFor(0.5 * edge)) * ramp(kFlatEdge * snow.displacement, kFlatteningEdge * snow.displacement, edge);
  float sunk = snow.flatFallback ? 0.0 : sunkOnIce(depth, mark);
  vPointAndSunk = vec3(point, sunk);
  gl_Position = view.clipFromWorld * vec4(position - vec3(0.0, sunk, 0.0), 1.0);
}
