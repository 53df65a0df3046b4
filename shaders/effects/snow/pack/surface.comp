// Turns squares of lifts into what pack.glsl reads: the lift, its slope, and how broken the snow is. Snow that has been
// moved also gets lumps here, which the simulation does not have.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "effects/snow/pack/constants.glsl"

layout(local_size_x = kPackGroupSize) in;

layout(std430) readonly buffer Squares { vec4 squares[]; };  // The first texel of each, and its corner in the world.
layout(std430) readonly buffer Lifts { float lifts[]; };     // Each square has an apron of one value all round.
layout(rgba16f) writeonly uniform image2D uSurface;
uniform sampler2D uNoise;
uniform int uSide;
uniform float uSpacing;
uniform float uLumpiness;

void main() {
  const float kLumpsPerMetre = 4.2;
  const float kLumpHeight = 0.034;
  const float kShouldersPerMetre = 1.7;
  const float kShoulderHeight = 0.11;
  const float kLowestShouldered = 0.7;
  const float kThickestSmooth = 0.004;  // Metres of loose snow.
  const float kThinnestLumpy = 0.07;
  int index = int(gl_GlobalInvocationID.x);
  if (index >= uSide * uSide) return;
  int square = int(gl_WorkGroupID.y);
  int stride = uSide + 2;
  ivec2 node = ivec2(index % uSide, index / uSide);
  int at = (square * stride + node.y + 1) * stride + node.x + 1;
  float lift = lifts[at];
  vec2 slope = vec2(lifts[at + 1] - lifts[at - 1], lifts[at + stride] - lifts[at - stride]) / (2.0 * uSpacing);

  // Piles are broken, and so are the walls of a hole.
  float broken = uLumpiness * max(ramp(kThickestSmooth, kThinnestLumpy, lift), ramp(0.15, 0.7, length(slope)));
  vec2 point = squares[square].zw + vec2(node) * uSpacing;
  vec3 lump = noiseAt(uNoise, point * kLumpsPerMetre).xyz * vec3(1.0, vec2(kLumpsPerMetre)) * (kLumpHeight * broken);
  // A tall pile also has shoulders and hollows.
  float tall = uLumpiness * ramp(kThinnestLumpy, kLowestShouldered, lift);
  lump += noiseAt(uNoise, point * kShouldersPerMetre).xyz * vec3(1.0, vec2(kShouldersPerMetre)) * (kShoulderHeight * tall);
  imageStore(uSurface, ivec2(squares[square].xy) + node, vec4(lift + lump.x, slope + lump.yz, broken));
}
