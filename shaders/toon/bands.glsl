// Toon light at a pixel: N·L cut into bands, or sent through a ramp image.
#pragma option EXTRAS
#include "toon/palette.glsl"

vec3 bandedLight(Palette palette, vec3 normal, float sun, float threshold, float smoothness) {
  float facing = dot(normal, light.sunDirection);
  float change = fwidth(facing);
#if EXTRAS
  float deep = 1.0 - bandEdge(facing, threshold - 2.0 * toon.bandSpacing, smoothness, change);
  if (toon.bands > 3) palette.shade = mix(palette.shade, flatAmbient(normal) * toon.deepShadeColor, deep);
#endif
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

// 0 on a flat face, whose rim or highlight would flash all at once.
float curved(vec3 normal) { return saturate(dot(fwidth(normal), vec3(1400.0))); }

float rimLight(vec3 normal, vec3 toEye) {
  float grazing = 1.0 - abs(dot(normal, toEye));
  float sunward = saturate(0.5 + dot(normal, light.sunDirection));
  return toon.rim * bandEdge(grazing, 1.0 - toon.rimWidth * sunward, 0.01, fwidth(grazing)) * sunward;
}

// `leastAlignment` is the cosine of its size.
float steppedHighlight(vec3 normal, vec3 toEye, float leastAlignment) {
  float alignment = dot(normal, normalize(toEye + light.sunDirection + 1e-6));
  return toon.highlight * bandEdge(alignment, leastAlignment, 0.0, fwidth(alignment));
}
