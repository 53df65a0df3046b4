// How much of a pixel is crack, and how much is scratch. Max blending keeps the strongest.
#include "common/math.glsl"
#include "common/noise_texture.glsl"

in vec4 vPlace;
in vec2 vStrengths;
out vec4 oMarks;

void main() {
  vec4 ribs = noiseAt(vPlace.xy * 11.0 + 0.5 * vPlace.w);
  float sheet = saturate(0.55 + 0.5 * ribs.x) * ramp(1.0, 0.45 + 0.4 * ribs.w, vPlace.w);
  float line = (1.0 - square(vPlace.z)) * saturate(0.9 + 0.5 * ribs.w);
  oMarks = vec4(vStrengths * (vPlace.w > 0.0 ? sheet : line), 0.0, 0.0);
}
