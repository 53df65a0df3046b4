#include "render/meshes/texture.glsl"

in vec2 vUv;
in float vOpacity;

void main() { cutHoles(partTexture(vUv, vOpacity)); }
