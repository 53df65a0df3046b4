// The light of each band, and of soft snow. It takes no derivatives, so a vertex shader can use it too.
#include "common/light.glsl"
#include "common/shadow.glsl"
#include "params/toon_block.glsl"

struct Palette {
  vec3 shade;
  vec3 halfLit;
  vec3 full;
};

// The one brightness that stands for every N·L in the fully lit band.
vec3 flatSunlight() { return 0.75 * light.sunColor; }

vec3 flatAmbient(vec3 normal) { return mix(ambientLight(normal), light.skyAmbient, toon.ambientFlatness); }

Palette paletteFor(vec3 normal) {
  vec3 ambient = flatAmbient(normal);
  vec3 shade = ambient * toon.shadeColor;
  vec3 halfLit = toon.bands > 2 ? ambient + flatSunlight() * toon.halfLightColor : shade;
  return Palette(shade, halfLit, 0.8 * ambient + flatSunlight());
}

// 0 below `edge` and 1 above it. The step is at least a pixel wide, given how much `x` changes across one.
float bandEdge(float x, float edge, float smoothness, float change) {
  float t = saturate(0.5 + 0.5 * (x - edge) / max(smoothness, 0.7 * change + 1e-6));
  return t * t * (3.0 - 2.0 * t);
}

// How far N·L is into the half-lit band, and into the fully lit one.
vec2 bandsAt(float facing, float change, float threshold, float smoothness) {
  return vec2(bandEdge(facing, threshold - toon.bandSpacing, smoothness, change),
              bandEdge(facing, threshold, smoothness, change));
}

vec3 pick(Palette palette, vec2 bands) { return mix(mix(palette.shade, palette.halfLit, bands.x), palette.full, bands.y); }

// Snow as the ground shows it: bright under a low sun, and blue where light comes out past the edge of the shade.
vec3 softLight(vec3 normal, float sun) {
  float facing = dot(normal, light.sunDirection);
  float wrapped = saturate(facing + 0.08);
  // What faces the sun squarely is little brighter than the ground, and an underside is blue, so that form shows from the front.
  wrapped = min(wrapped, mix(wrapped, light.sunDirection.y + 0.1, 0.8)) * (0.12 + 0.88 * ramp(-0.8, 0.55, normal.y));
  float direct = 1.13 * sun * wrapped / (wrapped + 0.42);
  float sky = 0.88 + 0.12 * normal.y + 0.3 * (facing - normal.y * light.sunDirection.y);
  float through = saturate(1.0 - 2.2 * abs(facing)) * (0.3 + 0.7 * sun) * (1.0 - direct);
  vec3 ambient = mix(light.skyAmbient, light.groundAmbient, saturate(-0.8 * normal.y)) * sky;
  return light.sunColor * direct * mix(vec3(0.8, 0.94, 1.2), vec3(1.0), ramp(0.28, 0.5, direct)) + ambient + vec3(0.0, 0.04, 0.1) * (through * light.sunColor.g);
}

// Blue shade would turn a yellow coat to olive. The more colour a surface has, the less it takes from the light.
vec3 keepHue(vec3 lit, vec3 albedo) {
  float brightest = max(albedo.r, max(albedo.g, albedo.b));
  float saturation = 1.0 - min(albedo.r, min(albedo.g, albedo.b)) / max(brightest, 1e-4);
  return mix(lit, max(lit, 1.15 * luminance(lit) * vec3(1.15, 0.95, 0.8)), 0.8 * saturation);
}

// 0 in a cast shadow, which takes the colour of the shade.
float sunAt(vec3 position, vec3 normal) { return smoothstep(0.2, 0.8, quickSunShadow(position, normal * 2.5 + light.sunDirection)); }

// What shines, such as a window, shows its own colour and no light from outside.
float litShare(float glow) { return saturate(1.0 - glow); }
