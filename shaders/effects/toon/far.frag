#include "effects/toon/far.glsl"

out vec4 oColor;

void main() { oColor = vec4(vertexLitColor(coverMask(vMarginPresenceFacingDetail.x), facingChange()), uStill); }
