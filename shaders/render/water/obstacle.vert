// The part of an object that is above the water's level, from above.
#include "render/water/area.glsl"

layout(location = 0) in vec3 aPosition;
uniform mat4 uTransform;
uniform float uLevel;

void main() {
  vec3 world = (uTransform * vec4(aPosition, 1.0)).xyz;
  gl_Position = areaClip(world.xz);
  gl_ClipDistance[0] = world.y - uLevel;
}
