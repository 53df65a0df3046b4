// Moves the waves' field by whole texels. Its rows are transformed, so along them a move is a turn of each mode.
#include "common/math.glsl"
#include "common/per_pixel.glsl"

uniform sampler2D uField;
layout(rg32f) uniform restrict writeonly image2D uMoved;
uniform ivec2 uShift;  // Each texel takes the value that was this far from it.
uniform int uSize;

void main() {
  ivec2 texel = thisPixel();
  int row = texel.y + uShift.y;
  vec2 mode = row >= 0 && row < uSize ? texelFetch(uField, ivec2(texel.x, row), 0).xy : vec2(0.0);
  float angle = 2.0 * kPi * float(texel.x * uShift.x & (uSize - 1)) / float(uSize);
  imageStore(uMoved, texel, (mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * mode).xyxy);
}
