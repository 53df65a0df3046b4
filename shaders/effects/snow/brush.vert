// Draws the part of a brush that lies in one slot. It unpacks its snow::BrushQuad, and works out all that is the same
// for the whole brush: brush.frag explains each output.
#include "effects/snow/brush.glsl"
#include "effects/snow/slot_quad.glsl"
#include "params/snow_block.glsl"

layout(location = 1) in vec4 aGround;
layout(location = 2) in vec4 aPlace;
layout(location = 3) in vec4 aPress;
layout(location = 4) in vec4 aSweep;
layout(location = 5) in float aFade;

uniform vec4 uWallsArea;  // The centre and the half-size of an imprint's walls.

flat out vec2 vFirstTexel;
flat out vec2 vFirstPoint;
flat out float vTexelSize;
flat out float vSamplesASide;
flat out vec2 vPosition;
flat out vec2 vLineEnd;
flat out float vLineRadius;
flat out vec2 vAhead;
flat out vec2 vWallsScale;
flat out vec2 vWallsOffset;
flat out float vGain;
flat out float vStrength;
flat out float vWallSlope;
flat out float vLipWidth;
flat out float vLipHeight;
flat out float vRimWander;
flat out float vCrumble;
flat out float vClumps;
flat out float vStrengthAMetre;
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
  vHop = aSweep.xy;
  vHops = aSweep.z;
  vTurnPerHop = aSweep.w;
  vFade = aFade;
  vWallsScale = 0.5 / max(uWallsArea.zw, 1e-6);
  vWallsOffset = 0.5 - uWallsArea.xy * vWallsScale;

  Lip lip = lipOf(snow, vStrength, aPress.w);
  vLipWidth = lip.width;
  vLipHeight = lip.height;
  vRimWander = lip.rimWander;
  vCrumble = lip.crumble;
  vClumps = lip.clumps;
  vStrengthAMetre = lip.strengthAMetre;
  gl_Position = cornerPosition();
}
