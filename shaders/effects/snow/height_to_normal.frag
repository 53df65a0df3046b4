// The height-to-normal pass: central differences, per metre. It stores the slope, of which the material makes a normal.
#include "effects/snow/encoding.glsl"

uniform sampler2D uMarks;
flat in float vTexelSize;  // In metres.
out vec4 oShape;

float depthAt(int dx, int dy) { return depthOf(texelFetch(uMarks, ivec2(gl_FragCoord.xy) + ivec2(dx, dy), 0).rg); }

void main() {
  vec4 around = vec4(depthAt(1, 0), depthAt(0, 1), depthAt(-1, 0), depthAt(0, -1));
  oShape = encodeShape(shapeOf(depthAt(0, 0), around, vTexelSize));
}
