#include "common/math.glsl"

in vec2 vCorner;
flat in vec4 vColor;
out vec4 oColor;

void main() { oColor = vColor * ramp(1.0, 0.35, dot(vCorner, vCorner)); }
