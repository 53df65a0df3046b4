#include "effects/toon/texture.glsl"

in vec2 vUv;

void main() { cutHoles(modelTexture(vUv)); }
