#include "effects/snow/slot_quad.glsl"

layout(location = 1) in float aTexelSize;
flat out float vTexelSize;

void main() {
  vTexelSize = aTexelSize;
  gl_Position = cornerPosition();
}
