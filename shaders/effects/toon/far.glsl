// The colour of a surface that effects/toon/surface.vert has lit. Only the edges of its bands and cover are left to find.
#include "effects/toon/mask.glsl"
#include "effects/toon/palette.glsl"

in vec3 vShade;
in vec3 vHalfLit;
in vec3 vFull;
in vec3 vSnow;

uniform float uStill;  // See render/stillness.hpp.

float facingChange() { return fwidth(vMarginPresenceFacingDetail.z); }

vec3 vertexLitColor(float mask, float change) {
  vec2 bands = bandsAt(vMarginPresenceFacingDetail.z, change, toon.shadowThreshold, toon.shadowSmoothness);
  return mix(pick(Palette(vShade, vHalfLit, vFull), bands), vSnow, mask);
}
