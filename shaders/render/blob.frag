#include "common/math.glsl"

in vec2 vCorner;
flat in vec2 vHiddenAndWet;
out vec4 oAmounts;

void main() { oAmounts = vec4(vHiddenAndWet * ramp(1.0, 0.3, length(vCorner)), 0.0, 1.0); }
