#include "effects/snow/constants.glsl"
#include "effects/snow/slot_quad.glsl"

// Where the new slot's corner lies in the coarser slot; the size of its texels there; and a gain, or 0 for a blank page.
layout(location = 1) in vec4 aSource;

out vec2 vSourceTexel;
flat out vec2 vSourceSlotCorner;
flat out float vGain;

void main() {
  vSourceTexel = aSource.xy + (cornerTexel() - aTexels.xy) * aSource.z;
  vSourceSlotCorner = floor(aSource.xy / kPageStride) * kPageStride;
  vGain = aSource.w;
  gl_Position = cornerPosition();
}
