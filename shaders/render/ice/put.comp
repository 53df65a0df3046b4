// Lays the shaded ice over the picture, once the water is in it.
#define READS_COLOR
#include "common/tiles.glsl"

uniform sampler2D uShaded;

const float kStillness = 0.5;  // As on water: a reflection does not move with the surface.

void shade(ivec2 pixel) {
  vec4 shaded = texelFetch(uShaded, pixel, 0);
  imageStore(uColor, pixel, vec4(mix(imageLoad(uColor, pixel).rgb, shaded.rgb, shaded.a), kStillness));
}
