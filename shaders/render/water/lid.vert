// A lid over the opening of a hull: see render::lidsOf().
#include "common/view.glsl"

layout(location = 0) in vec3 aPosition;
uniform mat4 uTransform;

void main() { gl_Position = view.clipFromWorld * (uTransform * vec4(aPosition, 1.0)); }
