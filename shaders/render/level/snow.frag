// Notes the snow that a pixel sees, for snow.comp to shade.
#include "render/level/snow_pixel.glsl"

in vec2 vSlope;
in float vShare;
in vec3 vBase;
in float vLift;

out vec4 oColor;

void main() {
  oColor = unshadedSnow(vSlope, vShare);
  if (isMeltedAway(vBase, vSlope, vShare, max(vLift, 0.0))) discard;
}
