// Draws one rectangle of a page's slot: see snow::Tile.
#include "common/quad.glsl"

layout(location = 0) in vec4 aTexels;
layout(location = 1) in vec4 aGround;
layout(location = 2) in vec4 aA;
layout(location = 3) in vec4 aB;
layout(location = 4) in vec4 aC;

uniform vec2 uTargetSize;

flat out vec2 vFirstTexel;
flat out vec4 vGround;
flat out vec4 vA;
flat out vec4 vB;
flat out vec4 vC;

void main() {
  vFirstTexel = aTexels.xy;
  vGround = aGround;
  vA = aA;
  vB = aB;
  vC = aC;
  gl_Position = vec4(mix(aTexels.xy, aTexels.zw, quadCorner()) / uTargetSize * 2.0 - 1.0, 0.0, 1.0);
}
