// Reads the field, by the undisplaced world X and Z. It stands where the tutorial samples _SnowHeightTex and
// _SnowNormalTex. snow::Field::inputs() gives all that it reads, and snow::Pages explains pages and levels.
#include "effects/snow/encoding.glsl"
#include "effects/snow/material/mark.glsl"
#include "params/snow_block.glsl"

uniform sampler2D uPageTable;
uniform sampler2D uMarks;
uniform sampler2D uShapes;
uniform sampler2D uFloorNoise;
layout(std140) uniform SnowField {
  vec4 levels[kMostLevels];  // Of each: its texels a metre; half its width in pages; its first row in the table.
  vec2 atlasTexel;
  float fade;  // How much the marks have faded since their texels were written.
  float lastLevel;
  float refilling;    // 1 while marks refill, and else 0.
  float halvedBelow;  // The decay pass has got this far up the atlas.
  vec2 centre;        // Of the square that takes marks.
} field;

vec3 levelInfo(float level) {
  return level < 0.5 ? field.levels[0].xyz : level < 1.5 ? field.levels[1].xyz : level < 2.5 ? field.levels[2].xyz : field.levels[3].xyz;
}

// Where a point lies in the atlas. Untouched ground, and all that is outside the field, lands in the blank slot.
vec2 atlasUv(vec2 point, float level) {
  vec3 info = levelInfo(level);
  vec2 texel = (point - field.centre) * info.x;
  vec2 page = floor((texel - 0.5) / kPageSide);
  vec2 place = clamp(page + info.y, 0.0, 2.0 * info.y - 1.0) + vec2(0.0, info.z);
  vec4 entry = texelFetch(uPageTable, ivec2(place), 0) * 255.0;
  vec2 slot = vec2(entry.r, entry.g + 256.0 * entry.b);
  // This is 1, unless the page was coarsened: then the slot is that of a page 3, 9 or 27 times as wide.
  float shrink = round(entry.a) / kWidestSpan;
  vec2 inPage = max(texel * shrink - floor((page + 0.5) * shrink) * kPageSide, 0.5);
  return (slot * kPageStride + inPage + 1.0) * field.atlasTexel;
}

bool isBlank(vec2 uv) { return all(lessThan(uv, kPageStride * field.atlasTexel)); }

// The decay that has yet to be written into the texels at this place in the atlas.
float fadeAt(vec2 uv) { return uv.y < field.halvedBelow ? 2.0 * field.fade : field.fade; }

// The level, with a fraction, whose texels are `width` metres wide.
float levelFor(float width) { return clamp(log2(width * field.levels[0].x) / log2(float(kLevelRatio)), 0.0, field.lastLevel); }

// How much of a mark's slopes a pixel of this width can show. Past the coarsest level they would shimmer.
float slopeShare(float width) { return 1.0 - smoothstep(0.4, 1.0, width * levelInfo(field.lastLevel).x); }

// The strength pressed, 0 to 1, on one level. It is negative on a lip.
float depthOnLevel(vec2 point, float level) {
  vec2 uv = atlasUv(point, level);
  return depthOf(textureLod(uMarks, uv, 0.0).rg) * fadeAt(uv);
}

// The same between two levels.
float depthAt(vec2 point, float level) {
  float fine = min(floor(level), field.lastLevel - 1.0);
  return mix(depthOnLevel(point, fine), depthOnLevel(point, fine + 1.0), level - fine);
}

// The shape of the marks.
MarkShape markAt(vec2 point, float level) {
  float fine = min(floor(level), field.lastLevel - 1.0);
  vec2 coarseUv = atlasUv(point, fine + 1.0);
  if (isBlank(coarseUv)) return noMark();
  vec2 fineUv = atlasUv(point, fine);
  vec4 sharp = decodeShape(textureLod(uShapes, fineUv, 0.0)) * fadeAt(fineUv);
  vec4 soft = decodeShape(textureLod(uShapes, coarseUv, 0.0)) * fadeAt(coarseUv);
  return markBetweenLevels(snow, sharp, soft, level - fine, field.refilling);
}
