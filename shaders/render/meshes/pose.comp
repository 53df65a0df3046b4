// Writes a skinned mesh's posed positions.
#include "common/skin.glsl"

layout(local_size_x = 256) in;
layout(std430) readonly buffer Rest { vec4 rest[]; };
layout(std430) readonly buffer Skin { mat2x4 skin[]; };
layout(std430) writeonly buffer Posed { vec4 posed[]; };
uniform int uCount;

void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i >= uCount) return;
  posed[i] = vec4(rest[i] * skinMatrix(0, skin[i][0], skin[i][1]), 1.0);
}
