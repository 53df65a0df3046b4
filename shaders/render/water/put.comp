// Puts one side's shaded pixels into the picture, and wipes their surface depths, so that the next mesh needs no clear.
#pragma option MASKED
#include "common/tiles.glsl"

uniform sampler2D uShaded;  // Colour and foam. Foam under 0 means that the pixel is in the air after all.
layout(r32f) uniform writeonly image2D uWiped;
layout(r16f) uniform writeonly image2D uFoamMask;

const float kStillness = 0.5;  // How far temporal anti-aliasing may trust the last frame here.

void shade(ivec2 pixel) {
  vec4 shaded = texelFetch(uShaded, pixel, 0);
  if (shaded.a < 0.0) return;
  imageStore(uColor, pixel, vec4(shaded.rgb, kStillness));
  imageStore(uWiped, pixel, vec4(0.0));
#if MASKED
  imageStore(uFoamMask, pixel, shaded.aaaa);
#endif
}
