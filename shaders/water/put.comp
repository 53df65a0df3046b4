// Puts one side's shaded blocks into the picture, and wipes their distances, so that the next mesh needs no clear.
#pragma option MASKED
#include "common/tiles.glsl"
#include "water/block.glsl"

uniform sampler2D uShaded;  // Colour and foam. Foam under 0 means that the block is in the air after all.
uniform bool uBelow;
layout(r32f) uniform writeonly image2D uWiped;
layout(r16f) uniform writeonly image2D uFoamMask;

const float kStillness = 0.5;  // How far temporal anti-aliasing may trust the last frame here.

void main() {
  ivec2 block;
  if (!findPixel(block)) return;
  vec4 shaded = texelFetch(uShaded, block, 0);
  vec4 distances = distancesIn(block);
  for (int i = 0; i < 1 << 2 * LOW; ++i) {
    if (shaded.a < 0.0 || (distances[i] > 0.0) == uBelow) continue;
    ivec2 pixel = (block << LOW) + kCorners[i];
    imageStore(uColor, pixel, vec4(shaded.rgb, kStillness));
    imageStore(uWiped, pixel, vec4(0.0));
#if MASKED
    imageStore(uFoamMask, pixel, shaded.aaaa);
#endif
  }
}
