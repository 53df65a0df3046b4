// Colour grading, in the two places where it acts: on linear light, and on the colour for the display.
#include "common/math.glsl"

// What the light is multiplied by at a point of the picture.
float exposureAt(vec2 uv, float stops, float vignette) {
  vec2 fromCentre = uv - 0.5;
  return exp2(stops) * (1.0 - 1.9 * vignette * dot(fromCentre, fromCentre));
}

// `whiteGains` scale the channels to set the white balance.
vec3 gradeLight(vec3 color, vec3 whiteGains, float saturation) {
  vec3 balanced = color * whiteGains;
  return max(mix(vec3(luminance(balanced)), balanced, saturation), 0.0);
}

// An S-curve on sRGB values whose slope at 0.5 is `contrast`. It leaves 0 and 1 where they are, so nothing clips.
vec3 withContrast(vec3 color, float contrast) {
  vec3 darkOverLight = max(1.0 - color, 1e-5) / max(color, 1e-5);
  return 1.0 / (1.0 + pow(darkOverLight, vec3(contrast)));
}
