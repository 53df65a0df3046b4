// Draws the part of a brush that lies in one slot, and unpacks its snow::BrushQuad.
#include "effects/snow/slot_quad.glsl"

layout(location = 1) in vec4 aGround;
layout(location = 2) in vec4 aPlace;
layout(location = 3) in vec4 aPress;
layout(location = 4) in vec4 aSweep;
layout(location = 5) in float aFade;

flat out vec2 vFirstTexel;
flat out vec2 vFirstPoint;
flat out float vTexelSize;
flat out float vSamplesASide;
flat out vec2 vPosition;
flat out vec2 vLineEnd;
flat out float vLineRadius;
flat out vec2 vAhead;
flat out float vGain;
flat out float vStrength;
flat out float vWallSlope;
flat out float vLipScale;
flat out vec2 vHop;
flat out float vHops;
flat out float vTurnPerHop;
flat out float vFade;

void main() {
  vFirstTexel = aTexels.xy;
  vFirstPoint = aGround.xy;
  vTexelSize = aGround.z;
  vSamplesASide = aGround.w;
  vPosition = aPlace.xy;
  // A quad is a line or an imprint, so the two share three numbers.
  vLineEnd = vAhead = aPlace.zw;
  vLineRadius = vGain = aPress.x;
  vStrength = aPress.y;
  vWallSlope = aPress.z;
  vLipScale = aPress.w;
  vHop = aSweep.xy;
  vHops = aSweep.z;
  vTurnPerHop = aSweep.w;
  vFade = aFade;
  gl_Position = cornerPosition();
}
