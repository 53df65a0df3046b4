// Reads the paged field, by undisplaced world XZ: see snow::Pages and snow::Atlas.
#include "common/noise_texture.glsl"
#include "params/snow_block.glsl"
#include "effects/snow/encoding.glsl"

uniform sampler2D uPageTable;
uniform sampler2D uMarks;
uniform sampler2D uShapes;
layout(std140) uniform SnowField {
  vec4 levels[4];  // Texels a metre; half its width in pages; its first row in the table.
  vec2 atlasTexel;
  float scale;  // How much the marks have faded since their texels were written.
  float lastLevel;
  float fading;
} field;

const float kPageSide = 32.0;
const float kPageStride = 35.0;

vec3 levelInfo(float level) {
  return level < 0.5 ? field.levels[0].xyz : level < 1.5 ? field.levels[1].xyz : level < 2.5 ? field.levels[2].xyz : field.levels[3].xyz;
}

// Where a point lies in the atlas. Untouched ground, and all that is outside the field, lands in the blank slot.
vec2 atlasUv(vec2 point, float level) {
  vec3 info = levelInfo(level);
  vec2 texel = point * info.x - 0.5;
  vec2 page = floor(texel / kPageSide);
  vec2 entry = clamp(page + info.y, 0.0, 2.0 * info.y - 1.0) + vec2(0.0, info.z);
  vec2 slot = texelFetch(uPageTable, ivec2(entry), 0).rg;
  return (slot * kPageStride + (texel - page * kPageSide) + 1.5) * field.atlasTexel;
}

bool isBlank(vec2 uv) { return all(lessThan(uv, kPageStride * field.atlasTexel)); }

// The level, with a fraction, whose texels are `width` metres wide.
float levelFor(float width) { return clamp(log2(width * field.levels[0].x) / log2(3.0), 0.0, field.lastLevel); }

// How much of a mark's slopes a pixel of this width can show. Past the coarsest level they would shimmer.
float slopeShare(float width) { return 1.0 - smoothstep(0.4, 1.0, width * levelInfo(field.lastLevel).x); }

vec2 marksAt(vec2 point, float level) { return textureLod(uMarks, atlasUv(point, level), 0.0).rg * field.scale; }

// Strength pressed, 0 to 1; negative on a lip.
float depthAt(vec2 point, float level) {
  float fine = min(floor(level), field.lastLevel - 1.0);
  return depthOf(mix(marksAt(point, fine), marksAt(point, fine + 1.0), level - fine));
}

float applyNoiseFloor(float depth, vec2 point) {
  return depth < 0.0 ? depth : max(depth, snow.noiseFloor * (0.5 + 0.5 * noiseAt(point * 2.0).x));
}

// The shape, as encoding.glsl describes it. As a mark refills, it is read more and more from the coarser level.
vec4 shapeAt(vec2 point, float level) {
  float fine = min(floor(level), field.lastLevel - 1.0);
  vec2 coarseUv = atlasUv(point, fine + 1.0);
  if (isBlank(coarseUv)) return vec4(0.0);
  vec4 sharp = decodeShape(textureLod(uShapes, atlasUv(point, fine), 0.0)) * field.scale;
  vec4 soft = decodeShape(textureLod(uShapes, coarseUv, 0.0)) * field.scale;
  float faint = 1.0 - smoothstep(0.1, 0.5, abs(soft.z) + 0.08 * length(soft.xy));
  return mix(sharp, soft, max(level - fine, faint * field.fading * snow.refillSoftening));
}
