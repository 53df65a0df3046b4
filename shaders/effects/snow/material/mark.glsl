// The snow's material, in the order of the tutorial:
//
//   mark.glsl      what the field says of a point, the noise floor, and how a vertex sinks
//   surface.glsl   the normal, the colour and the smoothness
//   relief.glsl    wind ridges, grain and glints, which the tutorial does not have
//   lighting.glsl  how light leaves the snow
#include "params/snow.glsl"

// The marks at one point, in units of a full press.
struct MarkShape {
  vec2 gradient;  // Of the depth, per metre.
  float depth;    // 0 to 1, and negative on a lip.
  float groove;   // How much deeper the point is than its neighbours.
};

MarkShape noMark() { return MarkShape(vec2(0.0), 0.0, 0.0); }

// The marks between a finer and a coarser level of the field, each given as the four numbers of a MarkShape. As a mark
// refills, it is read more and more from the coarser level, which softens it. `refilling` is 0 or 1.
MarkShape markBetweenLevels(SnowParams snow, vec4 sharp, vec4 soft, float coarseShare, float refilling) {
  float faint = 1.0 - smoothstep(0.1, 0.5, abs(soft.z) + 0.08 * length(soft.xy));
  vec4 shape = mix(sharp, soft, max(coarseShare, faint * refilling * snow.refillSoftening));
  return MarkShape(shape.xy, shape.z, shape.w);
}

// The same marks in snow that has only a share of its full depth.
MarkShape inThinSnow(MarkShape mark, float cover) { return MarkShape(mark.gradient * cover, mark.depth * cover, mark.groove * cover); }

// The noise floor repeats in this many metres, at a scale of 1.
const float kFloorNoiseSide = 16.0;

float noiseFloorAt(SnowParams snow, sampler2D floorNoise, vec2 point, float mipLevel) {
  return snow.noiseFloor * textureLod(floorNoise, point * (snow.noiseScale / kFloorNoiseSide), mipLevel).r;
}

// The pressed depth never falls under the noise floor, and never goes past a full press.
float pressedDepth(SnowParams snow, sampler2D floorNoise, vec2 point, float depth) {
  return depth < 0.0 ? depth : clamp(depth, noiseFloorAt(snow, floorNoise, point, 0.0), 1.0);
}

// Sinks a vertex along its normal. The shadow pass must call this too, or the marks cast no shadow.
vec3 displace(SnowParams snow, vec3 position, vec3 normal, float depth) {
  return position - normal * (snow.flatFallback ? 0.0 : depth * snow.displacement);
}
