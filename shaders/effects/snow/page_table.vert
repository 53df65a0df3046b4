#include "effects/snow/slot_quad.glsl"

layout(location = 1) in vec4 aEntry;
flat out vec4 vEntry;

void main() {
  vEntry = aEntry;
  gl_Position = cornerPosition();
}
