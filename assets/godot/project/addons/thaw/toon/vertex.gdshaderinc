// Places a vertex of a mesh from ThawCoverMesh in the world, under its cover. The surface, its shadow and the outline
// all start here.
#include "res://addons/thaw/shaders/effects/toon/material/surface_vertex.gdshaderinc"
#include "res://addons/thaw/shaders/effects/toon/weights.gdshaderinc"
#include "res://addons/thaw/shaders/render/meshes/sway.gdshaderinc"
#include "res://addons/thaw/shaders/params/toon_block.gdshaderinc"

#ifdef NEAREST
#define ALBEDO_FILTER filter_nearest_mipmap
#else
#define ALBEDO_FILTER filter_linear_mipmap_anisotropic
#endif
#ifdef CLAMPED
#define ALBEDO_REPEAT repeat_disable
#else
#define ALBEDO_REPEAT repeat_enable
#endif

uniform sampler2D noise_texture : filter_linear, repeat_enable;
uniform sampler2D toon_guide_map : source_color, filter_linear_mipmap, repeat_enable;

// What the surface's own material has.
uniform vec4 own_color : source_color = vec4(1.0);
uniform sampler2D own_texture : source_color, hint_default_white, ALBEDO_FILTER, ALBEDO_REPEAT;
uniform vec4 own_uv_scale_and_offset = vec4(1.0, 1.0, 0.0, 0.0);
uniform bool own_vertex_colors;
uniform bool own_vertex_colors_are_srgb;
uniform float own_alpha_cutoff;

// The object.
uniform vec3 object_tint : source_color = vec3(1.0);
uniform vec3 object_sides = vec3(1.0);  // Of its box, in its own space.
uniform float object_skin_scale = 1.0;
uniform bool object_is_skinned;
uniform bool object_is_rooted;
uniform float object_sway;
uniform float object_seed;

// Its cover. Once that has settled, it has weights, and its two directions are in the mesh's space.
uniform float cover_amount;
uniform float cover_thaw;
uniform bool cover_has_settled;
uniform sampler2D cover_weights : filter_nearest;
uniform int cover_first_weight;
uniform vec3 cover_from = vec3(0.0, 1.0, 0.0);
uniform vec3 cover_up = vec3(0.0, 1.0, 0.0);

struct PlacedVertex {
	CoveredObject object;
	CoverVertex mesh;
	DisplacedVertex displaced;
	vec3 up;
	float pixel;  // The metres that a pixel covers there.
};

// `frame` holds the tangent, the binormal and the normal, and `custom` the four custom channels.
CoverVertex readCoverVertex(mat3 frame, mat4 custom, vec4 color, vec2 uv, vec2 sharedUv) {
	mat3 turn = object_is_skinned ? frame : mat3(1.0);
	bool packedSnow = color.a == float(kPackedSnowAlpha) / 255.0;
	vec3 albedo = own_color.rgb * object_tint * toon_base_color;
	float opacity = own_color.a;
	if (own_vertex_colors) {
		albedo *= own_vertex_colors_are_srgb ? linearFromSrgbFit(color.rgb) : color.rgb;
		opacity *= packedSnow ? 1.0 : color.a;
	}
	return CoverVertex(custom[3].xyz, custom[3].w, frame[2], custom[2].w, turn * custom[0].xyz, custom[0].w, turn * custom[1].xyz,
			custom[1].w, uv, sharedUv, turn * custom[2].xyz, albedo, opacity, float(packedSnow));
}

vec2 ownUv(vec2 uv) {
	return uv * own_uv_scale_and_offset.xy + own_uv_scale_and_offset.zw;
}

float weightOf(ToonParams toon, CoveredObject object, CoverVertex mesh, int index) {
	float facing = facingWeight(unit(mesh.coverNormal * inverse(object.axes)), object.coverFrom);
	if (!cover_has_settled) return toon.shelter && mesh.capacity < 0.0 ? kBareWeight : facing;
	float weight = texelFetch(cover_weights, texelOfWeight(cover_first_weight + index), 0).r;
	// A limb sheds its cover as it tips away from the sky.
	bool sheds = object.jointed && toon.snowReach == 0.0 && toon.snowByHeight == 0.0;
	return sheds ? min(weight, facing) : weight;
}

// `posed` is the vertex in the mesh's space, after its skin and blend shapes. `focalPixels` is the pixels that 1 m covers
// at a distance of 1 m, or at any distance if the view is `parallel`.
PlacedVertex placeVertex(ToonParams toon, Lighting lighting, CoverVertex mesh, vec3 posed, mat4 model, ivec2 vertexAndInstance,
		vec3 eye, float focalPixels, bool parallel, bool castsShadow) {
	const float kSeedPerInstance = 7.31;
	const float kShadowPixel = 0.02;
	mat3 axes = mat3(model);
	vec3 scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
	mat3 settled = cover_has_settled ? axes : mat3(1.0);
	float seed = mod(object_seed + kSeedPerInstance * float(vertexAndInstance.y), kNoisePeriod);
	CoveredObject object = CoveredObject(axes, scale * object_skin_scale, unit(settled * cover_from), length(object_sides * scale),
			object_is_skinned, seed, cover_amount, cover_thaw);

	vec3 position = (model * vec4(posed, 1.0)).xyz;
	if (object_sway > 0.0) position += swayAt(lighting, object_sway, position, posed.y);
	float pixel = castsShadow ? kShadowPixel : (parallel ? 1.0 : distance(position, eye)) / focalPixels;
	float weight = weightOf(toon, object, mesh, vertexAndInstance.x);
	DisplacedVertex displaced = displace(toon, object, mesh, position, weight, pixel, castsShadow, noise_texture, toon_guide_map);
	return PlacedVertex(object, mesh, displaced, unit(settled * cover_up), pixel);
}

// Only vertex() can read Godot's inputs.
#define PLACE_VERTEX(toon, lighting) placeVertex(toon, lighting, \
		readCoverVertex(mat3(TANGENT, BINORMAL, NORMAL), mat4(CUSTOM0, CUSTOM1, CUSTOM2, CUSTOM3), COLOR, UV, UV2), \
		VERTEX, MODEL_MATRIX, ivec2(VERTEX_ID, INSTANCE_ID), CAMERA_POSITION_WORLD, \
		0.5 * VIEWPORT_SIZE.y * abs(PROJECTION_MATRIX[1][1]), PROJECTION_MATRIX[3][3] == 1.0, IN_SHADOW_PASS)
