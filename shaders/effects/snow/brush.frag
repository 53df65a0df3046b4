// The brush pass, where a footprint is stamped. Its output is max-blended into the marks: see encoding.glsl.
// KIND is kPressLine, kPressImprint or kSmoothAway.
// PLAIN is for marks with no lip and no crumbling, as in the tutorial.
#pragma option KIND 0 1 2
#pragma option PLAIN
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "effects/snow/constants.glsl"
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

// How a brush cuts into level snow at a point.
struct Cut {
  float depth;  // The strength pressed. Outside the rim it carries on below 0, down the same slope.
  float slope;  // Of the wall, in strength a metre.
};

float distanceToSegment(vec2 point, vec2 from, vec2 to) {
  vec2 along = to - from;
  point -= from;
  return length(point - along * saturate(dot(point, along) / max(dot(along, along), 1e-12)));
}

// A level floor, and a wall inside the radius that curves up from it.
Cut lineCut(vec2 point) {
  float radius = vLineRadius;
  float strength = vStrength;
  float wallWidth = clamp(2.0 * strength / vWallSlope, 0.55 * radius, 0.9 * radius);
  float inward = min((radius - distanceToSegment(point, vPosition, vLineEnd)) / wallWidth, 1.0);
  return Cut(strength * inward * (2.0 - max(inward, 0.0)), strength * 2.0 / wallWidth);
}

Cut imprintCut(vec2 point) {
  float deepest = -100.0;
  vec2 ahead = vAhead;
  float i = 0.0;
  do {
    vec2 left = vec2(ahead.y, -ahead.x);
    vec2 offset = point - vPosition + i * vHop;
    vec2 local = vec2(dot(offset, left), dot(offset, ahead));
    deepest = max(deepest, textureLod(uWalls, local * vWallsScale + vWallsOffset, 0.0).r);
    ahead -= left * vTurnPerHop;
  } while (++i < min(vHops, kMostSweepSamples));
  return Cut(deepest * vGain, vWallSlope);
}

Cut cutAt(vec2 point) {
  if (KIND == kPressImprint) return imprintCut(point);
  return lineCut(point);
}

// The height of a loose lump, in metres. Each cell of a turned grid has one, with this chance.
float clumpHeight(vec2 point, float chance) {
  const float kCell = 0.075;
  vec2 grid = mat2(0.8, 0.6, -0.6, 0.8) * point / kCell;
  vec3 random = hash3(ivec3(floor(grid), 5));
  float radius = 0.17 + 0.2 * random.x * random.x;
  vec2 offset = fract(grid) - 0.5 - (random.xy * 2.0 - 1.0).yx * (0.5 - radius);
  float dome = saturate(1.0 - dot(offset, offset) / (radius * radius));
  return kCell * radius * dome * (1.5 - 0.6 * dome) * saturate((chance - random.z) * 12.0);
}

// The two channels of the marks, with a lip round the cut. The crumbling and the clumps depend on the place alone,
// so overlapping brushes agree on them.
vec2 marksWithLip(vec2 point, vec4 broadNoise, vec4 fineNoise) {
  const float kBroadRoughness = 0.7;
  const float kFineRoughness = 0.27;
  const float kCrestRounding = 0.3;
  Cut cut = cutAt(point + vRimWander * broadNoise.yz);
  float width = vLipWidth;
  float height = vLipHeight;
  float outward = saturate((-cut.depth - height) / cut.slope / width);  // 0 at the crest and 1 at the lip's foot.
  float rough = kBroadRoughness * broadNoise.x + kFineRoughness * fineNoise.x * saturate(0.3 + 3.0 * outward);
  float lip = height * (1.0 + vCrumble * rough) * square(1.0 - outward * outward) * (1.0 - 0.4 * outward);
  float lumps = clumpHeight(point, vClumps * (1.0 - square(outward))) * vStrengthAMetre;
  lip += lumps * saturate(8.0 * height) * saturate(6.0 - 6.0 * outward);
  // The wall runs on up to the lip, and rounds into it.
  float below = cut.depth + lip;
  float rounding = kCrestRounding * height + 1e-4;
  return vec2(below > rounding ? below : square(max(below + rounding, 0.0)) / (4.0 * rounding), lip);
}

void main() {
  float texel = vTexelSize;
  vec2 centre = vFirstPoint + (gl_FragCoord.xy - vFirstTexel) * texel;
  if (KIND == kSmoothAway) {
    oMarks = vec4(1.0 - vStrength * ramp(vLineRadius, 0.4 * vLineRadius, distanceToSegment(centre, vPosition, vLineEnd)));
    return;
  }
  // Each noise fades out on the levels whose texels are too large for it.
  vec4 broadNoise = noiseAt(centre * 5.3) * saturate(2.0 - 9.0 * texel);
  vec4 fineNoise = noiseAt(centre * 27.0) * saturate(2.0 - 45.0 * texel);
  float samples = min(vSamplesASide, kCoarsestSamples);
  float spread = samples > 2.0 ? 2.0 * texel : texel;
  vec2 sum = vec2(0.0);
  float i = 0.5;
  do {
    vec2 point = centre + (vec2(fract(i / samples), (floor(i / samples) + 0.5) / samples) - 0.5) * spread;
    sum += PLAIN == 1 ? vec2(max(cutAt(point).depth, 0.0), 0.0) : marksWithLip(point, broadNoise, fineNoise);
  } while (++i < samples * samples);
  const float kEdgeWidth = 0.04;
  vec2 fromMiddle = abs(centre - uFieldCentre);
  float inField = saturate((0.5 * snow.fieldSize - max(fromMiddle.x, fromMiddle.y)) / kEdgeWidth);
  sum *= inField / (samples * samples);
  // Only the alpha blend mode reads the alpha.
  oMarks = vec4(sum * vFade, 0.0, saturate(sum.x / max(vStrength, 1e-4)));
}
