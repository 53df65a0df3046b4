// A lid that fits an open hull exactly: all of the hull that is under its rim, flattened up onto it.
#include "common/view.glsl"

layout(location = 0) in vec3 aPosition;
uniform mat4 uTransform;
uniform float uRim;

void main() {
  gl_Position = view.clipFromWorld * (uTransform * vec4(aPosition.x, uRim, aPosition.z, 1.0));
  gl_ClipDistance[0] = uRim - aPosition.y;
}
