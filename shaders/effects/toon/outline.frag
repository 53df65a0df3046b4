#include "effects/toon/texture.glsl"

in vec2 vUv;
in vec3 vTint;
in vec3 vColor;

uniform float uStill;

out vec4 oColor;

void main() {
  vec4 texel = modelTexture(vUv);
  oColor = vec4(vColor + vTint * texel.rgb, uStill);
  cutHoles(texel);
}
