// The height-to-normal pass: central differences, per metre.
#include "snow/encoding.glsl"

uniform sampler2D uPressed;
flat in vec4 vGround;
out vec4 oShape;

float depthAt(int dx, int dy) { return depthOf(texelFetch(uPressed, ivec2(gl_FragCoord.xy) + ivec2(dx, dy), 0).rg); }

void main() {
  vec2 gradient = vec2(depthAt(1, 0) - depthAt(-1, 0), depthAt(0, 1) - depthAt(0, -1)) / (2.0 * vGround.z);
  oShape = encodeShape(gradient, depthAt(0, 0));
}
