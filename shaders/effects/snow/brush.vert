// Draws the part of a brush that lies in one slot: see snow::BrushQuad. brush.frag says what the outputs hold.
#include "common/quad.glsl"

layout(location = 0) in vec4 aTexels;
layout(location = 1) in vec4 aGround;
layout(location = 2) in vec4 aPlace;
layout(location = 3) in vec4 aPress;
layout(location = 4) in vec4 aSweep;
layout(location = 5) in vec4 aFade;

uniform vec2 uTargetSize;

flat out vec2 vFirstTexel;
flat out vec4 vGround;
flat out vec4 vPlace;
flat out vec4 vPress;
flat out vec4 vSweep;
flat out float vFade;

void main() {
  vFirstTexel = aTexels.xy;
  vGround = aGround;
  vPlace = aPlace;
  vPress = aPress;
  vSweep = aSweep;
  vFade = aFade.x;
  gl_Position = vec4(mix(aTexels.xy, aTexels.zw, quadCorner()) / uTargetSize * 2.0 - 1.0, 0.0, 1.0);
}
