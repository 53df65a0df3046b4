// Packs a normal map and a roughness map into one texture, so that the ground reads both in one lookup. Their textures
// decode sRGB, as those of all images do. That is undone here, since these hold numbers and not colours.
#include "render/tone.glsl"

uniform sampler2D uNormalMap;
uniform sampler2D uRoughnessMap;
uniform ivec2 uLinearFiles;  // For each, 1 if its file was linear, so that decoding gives its numbers back.

in vec2 vUv;
out vec4 oColor;

vec3 numbersIn(sampler2D map, int linearFile) {
  vec3 decoded = textureLod(map, vUv, 0.0).rgb;
  return linearFile == 1 ? decoded : srgbFromLinear(decoded);
}

// Roughness is read from green, which suits a grey map and glTF's packed one alike.
void main() { oColor = vec4(numbersIn(uNormalMap, uLinearFiles.x).rg, numbersIn(uRoughnessMap, uLinearFiles.y).g, 1.0); }
