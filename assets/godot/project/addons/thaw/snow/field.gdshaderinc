// Reads the snow's field by world X and Z. ThawSnowGround.apply_field_to() sets all that it needs. It stands for Thaw's
// field.glsl, whose page table gives way here to one moving window for each level.
#include "res://addons/thaw/shaders/common/math.gdshaderinc"
#include "res://addons/thaw/shaders/effects/snow/encoding.gdshaderinc"
#include "res://addons/thaw/shaders/effects/snow/material/mark.gdshaderinc"
#include "res://addons/thaw/shaders/params/snow_block.gdshaderinc"

uniform sampler2D field_marks : filter_linear, repeat_disable;
uniform sampler2D field_shapes : filter_linear, repeat_disable;
uniform vec4 field_levels[kMostLevels];  // Of each: its texels a metre, its side in pages, and its first slot.
uniform vec2 field_centres[kMostLevels];
uniform int field_last_level = 0;  // It is 0 while there is no field.
uniform float field_refilling;     // 1 while marks refill, and else 0.
uniform float field_fade = 1.0;    // How much the marks have faded since their texels were written.

vec2 atlasUv(vec2 point, int level) {
	vec4 info = field_levels[level];
	vec2 texel = point * info.x;
	vec2 page = floor((texel - 0.5) / float(kPageSide));
	vec2 slot = info.zw + page - info.y * floor((page + 0.5) / info.y);
	return (slot * float(kPageStride) + texel - page * float(kPageSide) + 1.0) / vec2(textureSize(field_marks, 0));
}

// The level, with a fraction, for texels `width` metres wide. Towards the edge of a level's window it passes to the
// next, and past the last level there are no marks.
float levelFor(vec2 point, float width) {
	const float kHandOverPages = 2.0;
	if (field_last_level == 0) return 1.0;
	float level = clamp(log2(width * field_levels[0].x) / log2(float(kLevelRatio)), 0.0, float(field_last_level));
	for (int i = 0; i <= field_last_level; i++) {
		vec2 pages = abs(point - field_centres[i]) * field_levels[i].x / float(kPageSide);
		float fromEdge = 0.5 * field_levels[i].y - max(pages.x, pages.y) - 0.1;
		if (level >= float(i)) level = max(level, float(i) + ramp(kHandOverPages, 0.0, fromEdge));
	}
	return level;
}

// How much of a mark's slopes a pixel of this width can show. Past the coarsest level they would shimmer.
float slopeShare(float width) {
	return ramp(1.0, 0.4, width * field_levels[field_last_level].x);
}

// The strength pressed, 0 to 1, on one level. It is negative on a lip.
float depthOnLevel(vec2 point, int level) {
	if (level > field_last_level) return 0.0;
	return depthOf(textureLod(field_marks, atlasUv(point, level), 0.0).rg) * field_fade;
}

// The same between two levels.
float depthAt(vec2 point, float level) {
	return mix(depthOnLevel(point, int(level)), depthOnLevel(point, int(level) + 1), fract(level));
}

vec4 shapeOnLevel(vec2 point, int level) {
	if (level > field_last_level) return vec4(0.0);
	return decodeShape(textureLod(field_shapes, atlasUv(point, level), 0.0)) * field_fade;
}

MarkShape markAt(SnowParams snow, vec2 point, float level) {
	int fine = int(level);
	float refilling = fine < field_last_level ? field_refilling : 0.0;
	return markBetweenLevels(snow, shapeOnLevel(point, fine), shapeOnLevel(point, fine + 1), fract(level), refilling);
}
