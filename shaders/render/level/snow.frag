// Notes the snow that a pixel sees, for snow.comp to shade.
#include "render/level/snow_pixel.glsl"

in vec2 vSlope;
in float vShare;
in vec3 vBase;

out vec4 oColor;

void main() {
  oColor = unshadedSnow(vSlope, vShare);
  if (snowLeftAt(vBase) < 0.0) discard;
}
