// Turns squares of lifts into what pack.glsl reads: the lift, its slope, and how broken the snow is. Snow that has been
// moved also gets lumps here, which the simulation does not have.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "effects/snow/pack/clods.glsl"
#include "effects/snow/pack/constants.glsl"

layout(local_size_x = kPackGroupSize) in;

// A record has the first texel of a square, its corner in the world, the unit of its lifts and whether it has a pit, as
// floats. Then come the lifts, two to a word, with an apron of one more all round. In a pit, an odd lift is snow.
layout(std430) readonly buffer Records { int words[]; };
layout(rgba16f) writeonly uniform image2D uSurface;
uniform sampler2D uNoise;
uniform ivec2 uFirstAndLength;  // Of the records, in words.
uniform int uSide;
uniform float uSpacing;
uniform float uLumpiness;

float headAt(int word) { return intBitsToFloat(words[word]); }

float liftAt(int record, ivec2 node) {
  int word = words[record + kPackRecordHead + (node.y + 1) * ((uSide + 3) >> 1) + ((node.x + 1) >> 1)];
  return float(((node.x & 1) == 0 ? word : word << 16) >> 16);
}

void main() {
  const float kLumpsPerMetre = 3.1;
  const float kLumpHeight = 1.0;
  const float kMeanLump = 0.02;  // Metres.
  const float kShouldersPerMetre = 1.25;
  const float kShoulderHeight = 0.12;
  const float kLowestShouldered = 0.7;
  const float kThickestSmooth = 0.004;  // Metres of loose snow.
  const float kThinnestLumpy = 0.07;
  const float kThinnestChunky = 0.13;
  int index = int(gl_GlobalInvocationID.x);
  if (index >= uSide * uSide) return;
  int record = uFirstAndLength.x + int(gl_WorkGroupID.y) * uFirstAndLength.y;
  ivec2 node = ivec2(index % uSide, index / uSide);
  float unit = headAt(record + 4);
  float lift = unit * liftAt(record, node);
  vec2 before = unit * vec2(liftAt(record, node - ivec2(1, 0)), liftAt(record, node - ivec2(0, 1)));
  vec2 after = unit * vec2(liftAt(record, node + ivec2(1, 0)), liftAt(record, node + ivec2(0, 1)));
  vec2 slope = (after - before) / (2.0 * uSpacing);
  // No crest of loose snow is as sharp as one cell.
  if (lift > 0.0) lift = mix(lift, clamp(0.25 * dot(before + after, vec2(1.0)), 0.0, lift), uLumpiness);

  // Piles are broken, and so are holes.
  float broken = uLumpiness * max(ramp(kThickestSmooth, kThinnestLumpy, abs(lift)), ramp(0.15, 0.7, length(slope)));
  vec2 point = vec2(headAt(record + 2), headAt(record + 3)) + vec2(node) * uSpacing;
  // A lump stands out along the normal, so on a wall it takes more lift. A thin layer has only low ones.
  float chunky = uLumpiness * max(ramp(kThickestSmooth, kThinnestChunky, lift), 0.6 * ramp(0.3, 1.2, length(slope)));
  Clods clods = clodsAt(vec3(point.x, lift, point.y), kLumpsPerMetre, chunky > 0.0 ? 8 : 0);
  float stretch = min(sqrt(1.0 + dot(slope, slope)), 1.4);
  vec3 lump = vec3(clods.height - kMeanLump, clods.gradient.xz + clods.gradient.y * slope) * (kLumpHeight * chunky * stretch);
  // A tall pile also has shoulders and hollows.
  float tall = uLumpiness * ramp(kThinnestLumpy, kLowestShouldered, lift);
  lump += noiseAt(uNoise, point * kShouldersPerMetre).xyz * vec3(1.0, vec2(kShouldersPerMetre)) * (kShoulderHeight * tall);
  float snowInPit = headAt(record + 5) * mod(liftAt(record, node), 2.0);
  imageStore(uSurface, ivec2(headAt(record), headAt(record + 1)) + node, vec4(lift + lump.x, slope + lump.yz, max(broken, 2.0 * snowInPit)));
}
