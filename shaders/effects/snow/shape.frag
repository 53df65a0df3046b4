// The height-to-normal pass: central differences, per metre.
#include "effects/snow/encoding.glsl"

uniform sampler2D uPressed;
flat in vec4 vGround;
out vec4 oShape;

float depthAt(int dx, int dy) { return depthOf(texelFetch(uPressed, ivec2(gl_FragCoord.xy) + ivec2(dx, dy), 0).rg); }

void main() {
  vec4 around = vec4(depthAt(1, 0), depthAt(0, 1), depthAt(-1, 0), depthAt(0, -1));
  float depth = depthAt(0, 0);
  oShape = encodeShape(vec4((around.xy - around.zw) / (2.0 * vGround.z), depth, depth - dot(around, vec4(0.25))));
}
