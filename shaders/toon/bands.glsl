// Toon light: N·L cut into bands, or sent through a ramp image.
#include "common/light.glsl"
#include "params/toon.glsl"

// 0 below `edge` and 1 above it. The step is at least a pixel wide, given how much `x` changes across one.
float bandEdge(float x, float edge, float smoothness, float change) {
  float halfWidth = max(smoothness, 0.7 * change);
  return ramp(edge - halfWidth, edge + halfWidth, x);
}

// The one brightness that stands for every N·L in the fully lit band.
vec3 flatSunlight() { return 0.75 * light.sunColor; }

vec3 flatAmbient(vec3 normal) { return mix(ambientLight(normal), light.skyAmbient, toon.ambientFlatness); }

// `sun` is 0 in a cast shadow, which takes the colour of the shade.
vec3 bandedLight(vec3 normal, float sun, float threshold, float smoothness) {
  float facing = dot(normal, light.sunDirection);
  float change = fwidth(facing);
  float second = threshold - toon.bandSpacing;
  float full = bandEdge(facing, threshold, smoothness, change) * sun;
  float halfLit = toon.bands > 2 ? bandEdge(facing, second, smoothness, change) * sun : 0.0;
  float deep = toon.bands > 3 ? 1.0 - bandEdge(facing, second - toon.bandSpacing, smoothness, change) : 0.0;
  vec3 ambient = flatAmbient(normal);
  vec3 shade = ambient * mix(toon.shadeColor, toon.deepShadeColor, deep);
  return mix(mix(shade, ambient + flatSunlight() * toon.halfLightColor, halfLit), 0.8 * ambient + flatSunlight(), full);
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

// Blue shade would turn a yellow coat to olive. The more colour a surface has, the less it takes from the light.
vec3 keepHue(vec3 lit, vec3 albedo) {
  float brightest = max(albedo.r, max(albedo.g, albedo.b));
  float saturation = 1.0 - min(albedo.r, min(albedo.g, albedo.b)) / max(brightest, 1e-4);
  return mix(lit, max(lit, 1.15 * luminance(lit) * vec3(1.15, 0.95, 0.8)), 0.8 * saturation);
}

float rimLight(vec3 normal, vec3 toEye) {
  float grazing = 1.0 - abs(dot(normal, toEye));
  float change = fwidth(grazing);
  // A flat face has no silhouette, however steeply it is seen.
  float curved = saturate(length(fwidth(normal)) * 2000.0);
  float sunward = saturate(0.5 + dot(normal, light.sunDirection));
  return toon.rim * bandEdge(grazing, 1.0 - toon.rimWidth * sunward, 0.01, change) * sunward * curved;
}

float steppedHighlight(vec3 normal, vec3 toEye) {
  float alignment = dot(normal, normalize(toEye + light.sunDirection + 1e-6));
  float curved = saturate(length(fwidth(normal)) * 2000.0);
  return toon.highlight * bandEdge(alignment, cos(radians(toon.highlightSize)), 0.0, fwidth(alignment)) * curved;
}
