#include "toon/texture.glsl"

in vec2 vUv;
in vec3 vTint;
in vec3 vColor;
out vec4 oColor;

void main() { oColor = vec4(vColor + vTint * modelTexture(vUv), 1.0); }
