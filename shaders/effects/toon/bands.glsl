// Toon light at a pixel: N·L cut into bands, or sent through a ramp image.
#pragma option EXTRAS
#include "effects/toon/palette.glsl"

// `change` is that of N·L across a pixel.
vec3 bandedLight(Palette palette, vec3 normal, float change, float sun, float threshold, float smoothness) {
  float facing = dot(normal, light.sunDirection);
  if (EXTRAS == 1) {
    float deep = 1.0 - bandEdge(facing, threshold - 2.0 * toon.bandSpacing, smoothness, change);
    if (toon.bands > 3) palette.shade = mix(palette.shade, flatAmbient(normal) * toon.deepShadeColor, deep);
  }
  return pick(palette, bandsAt(facing, change, threshold, smoothness) * sun);
}

// The middle of the image lies at the threshold.
vec3 rampedLight(sampler2D image, vec3 normal, float sun, float threshold, float smoothness) {
  float facing = dot(normal, light.sunDirection);
  float stepped = bandEdge(facing, threshold, smoothness, fwidth(facing));
  float spread = 0.5 + 0.5 * (facing - threshold) / (facing > threshold ? 1.001 - threshold : 1.0 + threshold);
  float u = toon.rampInputChoice == 1 ? stepped * sun : mix(min(spread, 0.5 / (1.0 + threshold)), spread, sun);
  float inset = 0.5 / float(textureSize(image, 0).x);
  return textureLod(image, vec2(clamp(u, inset, 1.0 - inset), 0.5), 0.0).rgb * (flatAmbient(normal) + flatSunlight());
}

// `turn` is how much the normal changes across a pixel.
float rimLight(vec3 normal, vec3 toEye, float turn) {
  float grazing = 1.0 - abs(dot(normal, toEye));
  float sunward = saturate(0.5 + dot(normal, light.sunDirection));
  return toon.rim * bandEdge(grazing, 1.0 - toon.rimWidth * sunward, 0.01, 0.6 * turn) * sunward;
}

// `leastAlignment` is the cosine of its size.
float steppedHighlight(vec3 normal, vec3 toEye, float turn, float leastAlignment) {
  float alignment = dot(normal, normalize(toEye + light.sunDirection + 1e-6));
  return toon.highlight * bandEdge(alignment, leastAlignment, 0.0, 0.2 * turn);
}
