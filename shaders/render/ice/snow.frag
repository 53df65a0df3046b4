// Cuts the snow on ice to where it hides the ice, and notes it for render/level/snow.comp to shade.
#include "common/view.glsl"
#include "effects/water/ice/material/top.glsl"
#include "render/ice/snow.glsl"
#include "render/level/snow_pixel.glsl"
#include "render/water/body.glsl"

in vec3 vPointAndSunk;
out vec4 oColor;

void main() {
  vec2 point = vPointAndSunk.xy;
  float left = snowOnIce(point, iceAt(point, true)) - vPointAndSunk.z;
  float pixel = distance(vec3(point.x, sheet.level, point.y), view.eye) / (view.focalPixels * view.upsampling);
  oColor = unshadedSnow(vec2(0.0), 0.0);
  if (snowOverIce(left, windStreaks(uNoise, point, 2.0 * pixel)) <= 0.0 || (body.open == 0.0 && !insideOutline(point))) discard;
}
