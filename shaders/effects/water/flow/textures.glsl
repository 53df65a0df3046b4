// The current as the inputs of a pass: see water::FlowTextures.
#include "effects/water/flow/constants.glsl"
#include "effects/water/flow/texture_constants.glsl"

uniform sampler2D uFlowTable;   // Each page's slot in the other three. The first slot is dry.
uniform sampler2D uFlowLevels;  // World Y of the surface, which goes on level into a bank.
uniform sampler2D uFlowMotion;
uniform sampler2D uFlowWater;

struct FlowTexel {
  vec2 velocity;
  vec2 slope;   // Of the surface.
  float depth;
  float cover;  // A blurred mask of the water: 1 well inside, and 0.25 in the first dry cell.
  float own;    // The part of that which is no basin's.
  float foam;
  float ice;    // Metres.
};

vec4 signedSquares(vec4 texel) {
  vec4 root = (texel * 255.0 - 128.0) / 127.0;
  return root * abs(root);
}

FlowTexel decodeFlow(vec4 motion, vec4 water) {
  motion = signedSquares(motion);
  // Foam and ice share a channel, above and below its middle.
  float top = (water.w * 255.0 - 128.0) / 127.0;
  return FlowTexel(motion.xy * kFastestFlow, motion.zw * kSteepestFlow, water.x * water.x * kDeepestFlow, water.y, water.z, max(top, 0.0),
                   min(top, 0.0) * min(top, 0.0) * kThickestFlowIce);
}

vec2 flowUv(vec2 point) {
  vec2 place = point * (float(kFlowCellsPerMetre) / float(kFlowPageSide));
  vec2 slot = round(255.0 * texelFetch(uFlowTable, ivec2(floor(place)) & (kFlowTableSide - 1), 0).xy);
  return (slot * float(kFlowSlotSide) + 1.0 + fract(place) * float(kFlowPageSide)) / vec2(textureSize(uFlowWater, 0));
}

FlowTexel flowAt(vec2 point) {
  vec2 uv = flowUv(point);
  return decodeFlow(textureLod(uFlowMotion, uv, 0.0), textureLod(uFlowWater, uv, 0.0));
}
