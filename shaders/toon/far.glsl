// The colour of a surface that toon/surface.vert has lit. Only the edges of its bands and cover are left to find.
#include "toon/mask.glsl"
#include "toon/palette.glsl"

in vec3 vShade;
in vec3 vHalfLit;
in vec3 vFull;
in vec3 vSnow;

uniform float uStill;  // The alpha that the frame wants: 0 for what moves.

vec3 vertexLitColor(float mask) {
  float facing = vMarginPresenceFacingDetail.z;
  vec2 bands = bandsAt(facing, fwidth(facing), toon.shadowThreshold, toon.shadowSmoothness);
  return mix(pick(Palette(vShade, vHalfLit, vFull), bands), vSnow, mask);
}
