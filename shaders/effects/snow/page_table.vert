#include "effects/snow/slot_quad.glsl"

layout(location = 1) in vec4 aEntry;
flat out vec4 vPageEntry;

void main() {
  vPageEntry = aEntry;
  gl_Position = cornerPosition();
}
