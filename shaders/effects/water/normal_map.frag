// One part of the repeating normal map: see ripples.glsl.
#include "effects/water/ripples.glsl"

uniform int uPart;
uniform bool uFromImage;
uniform sampler2D uImage;

in vec2 vUv;
out vec4 oPart;

void main() { oPart = 0.5 + (uFromImage ? imagePart(uImage, uPart, vUv) : ripplePart(uPart, vUv)); }
