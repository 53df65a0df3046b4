// One block of the surface of streams and puddles, with a vertex in the middle of each cell.
#include "common/view.glsl"
#include "effects/water/flow/textures.glsl"
#include "render/water/flow_lift.glsl"
#include "render/water/lift.glsl"

layout(location = 0) in vec4 aFirstPointAndTexel;

out float vEyeDepth;
out float vOwn;
out vec4 vPointLevelAndBed;  // The point is in cells.

void main() {
  const float kFullWavesDepth = 0.3;
  const float kLeastLift = 0.003;
  ivec2 cell = ivec2(gl_VertexID % (kFlowBlockSide + 1), gl_VertexID / (kFlowBlockSide + 1));
  ivec2 texel = ivec2(aFirstPointAndTexel.zw) + cell;
  vec2 point = aFirstPointAndTexel.xy + vec2(cell) / float(kFlowCellsPerMetre);
  float level = texelFetch(uFlowLevels, texel, 0).x;
  FlowTexel flow = decodeFlow(vec4(0.0), texelFetch(uFlowWater, texel, 0));
  vec3 world = vec3(point.x, level, point.y);
  float lift = kLeastLift + kFlowLiftPixels * distance(world, view.eye) / view.focalPixels + wetBandLift(flow.cover);
  // Towards a body the mesh becomes the body's own.
  float ownShare = flow.cover > 0.0 ? flow.own / flow.cover : 1.0;
  float waves = flow.ice > 0.0 ? 0.0 : mix(1.0, saturate(flow.depth / kFullWavesDepth), ownShare);
  world.y += lift * ownShare + waveHeight(point) * waves;
  gl_Position = view.clipFromWorld * vec4(world, 1.0);
  vEyeDepth = gl_Position.w;
  vOwn = flow.own;
  vPointLevelAndBed = vec4(vec2(cell), level, level - flow.depth);
}
