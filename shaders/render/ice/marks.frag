// How much of a pixel is crack, and how much is scratch. Max blending keeps the strongest.
#include "common/math.glsl"
#include "common/noise_texture.glsl"

in vec4 vPlace;
in vec2 vStrengths;
out vec4 oMarks;

void main() {
  vec4 ribs = noiseAt(vPlace.xy * 17.0 + 0.5 * vPlace.w);
  float foot = 0.75 + 0.4 * noiseAt(vPlace.xy * 6.0).x;
  float sheet = saturate(0.42 + 0.3 * ribs.x) * ramp(min(foot, 1.0), 0.7 * foot, vPlace.w);
  float line = (1.0 - square(vPlace.z)) * saturate(0.9 + 0.5 * ribs.w);
  oMarks = vec4(vStrengths * (vPlace.w > 0.0 ? sheet : line), 0.0, 0.0);
}
