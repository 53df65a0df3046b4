#include "render/meshes/texture.glsl"

in vec2 vUv;

void main() { cutHoles(partTexture(vUv)); }
