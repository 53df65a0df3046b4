// The brush pass, where a footprint is stamped. Its output is max-blended into the marks: see encoding.glsl.
// KIND is kPressLine, kPressImprint or kSmoothAway.
// PLAIN is for marks with no lip and no crumbling, as in the tutorial.
#pragma option KIND 0 1 2
#pragma option PLAIN
#include "common/noise_texture.glsl"
#include "effects/snow/brush.glsl"
#include "params/snow_block.glsl"

flat in vec2 vFirstTexel;      // The quad's corner in the atlas,
flat in vec2 vFirstPoint;      // and on the ground.
flat in float vTexelSize;      // In metres.
flat in float vSamplesASide;   // Coarse levels average several samples in each texel.
flat in vec2 vPosition;        // Where a line starts, or where an imprint stands.
flat in vec2 vLineEnd;
flat in float vLineRadius;
flat in vec2 vAhead;           // The direction of an imprint's heading, over its scale.
flat in vec2 vWallsScale;      // These take a point of an imprint
flat in vec2 vWallsOffset;     // to its place in uWalls.
flat in float vGain;           // What an imprint's texels are multiplied by.
flat in float vStrength;       // Of the deepest point.
flat in float vWallSlope;      // In strength a metre.
flat in float vLipWidth;       // In metres.
flat in float vLipHeight;      // As a strength.
flat in float vRimWander;      // How far crumbling moves the rim, in metres.
flat in float vCrumble;
flat in float vClumps;
flat in float vStrengthAMetre;
flat in vec2 vHop;             // An imprint is swept back from its position by this,
flat in float vHops;           // this many times,
flat in float vTurnPerHop;     // and turns back by this many radians each time.
flat in float vFade;           // The decay since the mark was made, less that which readers will apply.

uniform vec2 uFieldCentre;
uniform sampler2D uWalls;  // See snow::Imprint::Walls.

out vec4 oMarks;

Cut cutAt(vec2 point) {
  if (KIND == kPressLine) return lineCut(point, vPosition, vLineEnd, vLineRadius, vStrength, vWallSlope);
  return imprintCut(point, Sweep(vPosition, vAhead, vWallsScale, vWallsOffset, vGain, vHop, vHops, vTurnPerHop), vWallSlope, uWalls);
}

void main() {
  float texel = vTexelSize;
  vec2 centre = vFirstPoint + (gl_FragCoord.xy - vFirstTexel) * texel;
  if (KIND == kSmoothAway) {
    oMarks = vec4(1.0 - vStrength * ramp(vLineRadius, 0.4 * vLineRadius, distanceToSegment(centre, vPosition, vLineEnd)));
    return;
  }
  vec4 broadNoise = broadNoiseAt(uNoise, centre, texel);
  vec4 fineNoise = fineNoiseAt(uNoise, centre, texel);
  Lip lip = Lip(vLipWidth, vLipHeight, vRimWander, vCrumble, vClumps, vStrengthAMetre);
  float samples = min(vSamplesASide, kCoarsestSamples);
  float spread = samples > 2.0 ? 2.0 * texel : texel;
  vec2 sum = vec2(0.0);
  float i = 0.5;
  do {
    vec2 point = centre + (vec2(fract(i / samples), (floor(i / samples) + 0.5) / samples) - 0.5) * spread;
    sum += PLAIN == 1 ? vec2(max(cutAt(point).depth, 0.0), 0.0)
                      : marksWithLip(point, cutAt(wandered(point, lip, broadNoise)), lip, broadNoise, fineNoise);
  } while (++i < samples * samples);
  const float kEdgeWidth = 0.04;
  vec2 fromMiddle = abs(centre - uFieldCentre);
  float inField = saturate((0.5 * snow.fieldSize - max(fromMiddle.x, fromMiddle.y)) / kEdgeWidth);
  sum *= inField / (samples * samples);
  // Only the alpha blend mode reads the alpha.
  oMarks = vec4(sum * vFade, 0.0, saturate(sum.x / max(vStrength, 1e-4)));
}
