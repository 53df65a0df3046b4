// Marks every pixel as not yet drawn, with an alpha of -1. No colour that is drawn has a negative alpha.
#include "common/per_pixel.glsl"

layout(rgba16f) writeonly uniform image2D uColor;

void main() { imageStore(uColor, thisPixel(), vec4(0.0, 0.0, 0.0, -1.0)); }
