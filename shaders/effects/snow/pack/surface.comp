// Turns squares of lifts into what pack.glsl reads: the lift, its slope, and how broken the snow is. Snow that has been
// moved also gets lumps here, which the simulation does not have.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "effects/snow/pack/clods.glsl"
#include "effects/snow/pack/constants.glsl"

layout(local_size_x = kPackGroupSize) in;

// A record is made of 16-bit numbers. It has the first texel of a square and the place of its page; then the base-2
// logarithm of the quanta in its unit, and whether it has a pit. Rows of lifts follow, with an apron of one more all
// round. In a pit, an odd lift is snow.
uniform samplerBuffer uRecords;
layout(rgba16f) writeonly uniform image2D uSurface;
uniform sampler2D uNoise;
uniform ivec2 uFirstAndLength;  // Of the records, in texels.
uniform int uSide;
uniform float uSpacing;
uniform float uLumpiness;

vec4 numbersAt(int texel) { return round(texelFetch(uRecords, texel) * 65535.0); }

vec4 liftsAt(int texel) { return numbersAt(texel) - float(kPackZero); }

// `before` and `after` are the lifts one node away, along X and along Z.
vec4 surfaceAt(vec2 point, float lift, vec2 before, vec2 after) {
  const float kLumpsPerMetre = 3.1;
  const float kLumpHeight = 1.0;
  const float kMeanLump = 0.02;  // Metres.
  const float kShouldersPerMetre = 1.25;
  const float kShoulderHeight = 0.12;
  const float kLowestShouldered = 0.7;
  const float kThickestSmooth = 0.004;  // Metres of loose snow.
  const float kThinnestLumpy = 0.07;
  const float kThinnestChunky = 0.13;
  vec2 slope = (after - before) / (2.0 * uSpacing);
  // No crest of loose snow is as sharp as one cell.
  if (lift > 0.0) lift = mix(lift, clamp(0.25 * dot(before + after, vec2(1.0)), 0.0, lift), uLumpiness);

  // Piles are broken, and so are holes.
  float broken = uLumpiness * max(ramp(kThickestSmooth, kThinnestLumpy, abs(lift)), ramp(0.15, 0.7, length(slope)));
  // A lump stands out along the normal, so on a wall it takes more lift. A thin layer has only low ones.
  float chunky = uLumpiness * max(ramp(kThickestSmooth, kThinnestChunky, lift), 0.6 * ramp(0.3, 1.2, length(slope)));
  Clods clods = clodsAt(vec3(point.x, lift, point.y), kLumpsPerMetre, chunky > 0.0 ? 8 : 0);
  float stretch = min(sqrt(1.0 + dot(slope, slope)), 1.4);
  vec3 lump = vec3(clods.height - kMeanLump, clods.gradient.xz + clods.gradient.y * slope) * (kLumpHeight * chunky * stretch);
  // A tall pile also has shoulders and hollows.
  float tall = uLumpiness * ramp(kThinnestLumpy, kLowestShouldered, lift);
  lump += noiseAt(uNoise, point * kShouldersPerMetre).xyz * vec3(1.0, vec2(kShouldersPerMetre)) * (kShoulderHeight * tall);
  return vec4(lift + lump.x, slope + lump.yz, broken);
}

// A thread does the nodes of one texel of a record, so that it reads each lift once.
void main() {
  int rowTexels = (uSide + 1) / kPackLiftsPerTexel + 1;
  int index = int(gl_GlobalInvocationID.x);
  if (index >= uSide * rowTexels) return;
  int record = uFirstAndLength.x + int(gl_WorkGroupID.y) * uFirstAndLength.y;
  vec4 texelAndPlace = numbersAt(record);
  vec2 unitAndPit = numbersAt(record + 1).xy;
  vec2 corner = (texelAndPlace.zw - float(kPackZero)) * float(kPackPageSide) * uSpacing;
  float unit = float(1 << int(unitAndPit.x)) / float(kPackQuantaPerMetre);

  int own = record + kPackRecordHead + rowTexels + index;
  vec4 lifts = liftsAt(own);
  vec4 rowBefore = liftsAt(own - rowTexels);
  vec4 rowAfter = liftsAt(own + rowTexels);
  float last = liftsAt(own - 1).w;
  float next = liftsAt(own + 1).x;
  ivec2 node = ivec2(index % rowTexels * kPackLiftsPerTexel - 1, index / rowTexels);
  for (int i = 0; i < kPackLiftsPerTexel; ++i, ++node.x) {
    vec4 surface = surfaceAt(corner + vec2(node) * uSpacing, unit * lifts.x, unit * vec2(last, rowBefore.x), unit * vec2(lifts.y, rowAfter.x));
    surface.w = max(surface.w, 2.0 * unitAndPit.y * mod(lifts.x, 2.0));
    if (node.x >= 0 && node.x < uSide) imageStore(uSurface, ivec2(texelAndPlace.xy) + node, surface);
    last = lifts.x;
    lifts = vec4(lifts.yzw, next);
    rowBefore = rowBefore.yzwx;
    rowAfter = rowAfter.yzwx;
  }
}
