// Draws one rectangle of texels: see snow::PageQuad.
#include "common/quad.glsl"

layout(location = 0) in vec4 aTexels;
layout(location = 1) in vec4 aValue;

uniform vec2 uTargetSize;

flat out vec2 vFirstTexel;
flat out vec4 vValue;

void main() {
  vFirstTexel = aTexels.xy;
  vValue = aValue;
  gl_Position = vec4(mix(aTexels.xy, aTexels.zw, quadCorner()) / uTargetSize * 2.0 - 1.0, 0.0, 1.0);
}
