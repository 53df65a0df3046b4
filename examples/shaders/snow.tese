// Displaces each vertex: it reads the field where the vertex stood, and sinks by that.
#include "effects/snow/field.glsl"
#include "examples/scene.glsl"

layout(quads, equal_spacing, cw) in;

uniform float uPatchSide;
patch in vec2 tCorner;
out vec3 vPosition;

void main() {
  vec2 point = tCorner + gl_TessCoord.xy * uPatchSide;
  float depth = pressedDepth(snow, uFloorNoise, point, depthOnLevel(point, 0.0));
  vPosition = displace(snow, vec3(point.x, 0.0, point.y), vec3(0.0, 1.0, 0.0), depth);
  gl_Position = camera.clipFromWorld * vec4(vPosition, 1.0);
}
