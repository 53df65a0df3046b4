// Notes the snow that a pixel sees, for snow.comp to shade.
#include "render/level/snow_pixel.glsl"

in vec2 vSlope;
in float vShare;
in vec3 vBase;

out vec4 oColor;

void main() {
  const float kLeastShare = 0.03;
  oColor = unshadedSnow(vSlope, vShare);
  if (vShare < kLeastShare || weather.thaw > 0.0 && snowLeftAt(vBase) < 0.0) discard;
}
