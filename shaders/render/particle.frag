#include "render/airborne.glsl"

in vec2 vCorner;
flat in vec4 vColor;
out vec4 oColor;

void main() { oColor = vColor * particleDisc(vCorner); }
