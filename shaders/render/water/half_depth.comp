// The nearest of each four depths, so that nothing in front of the water goes unnoticed.
#include "common/per_pixel.glsl"

uniform sampler2D uDepth;
layout(r32f) uniform restrict writeonly image2D uHalf;

void main() {
  vec4 depths = textureGather(uDepth, vec2(2 * thisPixel() + 1) / vec2(textureSize(uDepth, 0)));
  imageStore(uHalf, thisPixel(), vec4(max(max(depths.x, depths.y), max(depths.z, depths.w))));
}
