// The toon material and its cover. ThawToon sets it up, and defines what a surface's own material needs of these:
// TWO_SIDED, CUT_OUT, BLENDED, NEAREST and CLAMPED.
shader_type spatial;
render_mode skip_vertex_transform, ambient_light_disabled, fog_disabled;
#ifdef TWO_SIDED
render_mode cull_disabled;
#endif
#ifdef BLENDED
render_mode depth_prepass_alpha;
#endif

#define THAW_CRISP_SHADOWS
#include "res://addons/thaw/shaders/effects/toon/material/surface_pixel.gdshaderinc"
#include "res://addons/thaw/toon/vertex.gdshaderinc"
#include "res://addons/thaw/light/light.gdshaderinc"

uniform sampler2D toon_base_map : source_color, filter_linear_mipmap, repeat_enable;
uniform sampler2D toon_ramp : source_color, filter_linear, repeat_disable;
uniform sampler2D toon_snow_ramp : source_color, filter_linear, repeat_disable;
uniform vec3 own_emission;
uniform vec3 own_emission_factor;
uniform sampler2D own_emission_texture : source_color, hint_default_black, ALBEDO_FILTER, ALBEDO_REPEAT;

// A struct cannot be a varying, so these hold the members of ToonSurface, CoverEdge and Haze.
varying vec4 position_and_weight;
varying vec4 normal_and_glow;
varying vec4 snow_normal_and_lumpiness;
varying vec4 albedo_and_packed_snow;
varying vec4 noise_uv_value_and_wander;
varying vec4 edge_up_weight_and_height;
varying vec4 inscatter_and_transmittance;
varying vec2 highlight_and_opacity;

void vertex() {
	const float kNoGround = -1e4;
	ToonParams toon = toonParams();
	Lighting lighting = thawLighting();
	PlacedVertex v = PLACE_VERTEX(toon, lighting);
	ToonSurface surface = surfaceAt(toon, lighting, v.object, v.mesh, v.displaced, v.up, object_is_rooted ? MODEL_MATRIX[3].y : kNoGround);
	CoverEdge edge = coverEdgeAt(toon, v.object, v.displaced);
	Haze haze = hazeAlong(lighting, surface.position - CAMERA_POSITION_WORLD);

	position_and_weight = vec4(surface.position, surface.weight);
	normal_and_glow = vec4(surface.normal, surface.glow);
	snow_normal_and_lumpiness = vec4(surface.snowNormal, surface.lumpiness);
	albedo_and_packed_snow = vec4(surface.albedo, surface.packedSnow);
	noise_uv_value_and_wander = vec4(surface.noiseUv, surface.vertexNoise, surface.wander);
	edge_up_weight_and_height = vec4(edge.margin, edge.presence, surface.upWeight, surface.heightAboveGround);
	inscatter_and_transmittance = vec4(haze.inscatter, haze.transmittance);
	highlight_and_opacity = vec2(surface.highlightCosine, v.mesh.opacity);
	VERTEX = (VIEW_MATRIX * vec4(surface.position, 1.0)).xyz;
	// Godot moves its lookup of the shadow along this normal.
	NORMAL = mat3(VIEW_MATRIX) * (v.mesh.lipRing > 0.5 ? v.displaced.lipNormal : v.displaced.coverNormal);
}

void fragment() {
	const float kFullDetail = 1.0;
	ToonParams toon = toonParams();
	Lighting lighting = thawLighting();
	vec4 texel = texture(own_texture, ownUv(UV));
	// With MSAA, a pixel's middle can lie outside a thin triangle, where the varyings overshoot.
	vec4 own = clamp(albedo_and_packed_snow, 0.0, 1.0);
	ToonSurface surface = ToonSurface(position_and_weight.xyz, position_and_weight.w, normal_and_glow.xyz, max(normal_and_glow.w, 0.0),
			snow_normal_and_lumpiness.xyz, snow_normal_and_lumpiness.w, own.rgb * texel.rgb, own.a,
			UV, noise_uv_value_and_wander.xy, noise_uv_value_and_wander.z, noise_uv_value_and_wander.w,
			edge_up_weight_and_height.z, edge_up_weight_and_height.w, highlight_and_opacity.x);
	CoverEdge edge = CoverEdge(edge_up_weight_and_height.x, edge_up_weight_and_height.y);
	CoverPixel cover = coverAtPixel(toon, surface, edge, FRONT_FACING, kFullDetail, noise_texture, toon_guide_map);

	vec3 emission = (own_emission + own_emission_factor * texture(own_emission_texture, ownUv(UV)).rgb) * (1.0 - cover.mask);
	vec4 haze = vec4(max(inscatter_and_transmittance.rgb, 0.0), saturate(inscatter_and_transmittance.w));
	vec3 shaded = toonColor(toon, lighting, surface, cover, CAMERA_POSITION_WORLD, 0.0, toon_base_map, toon_ramp, toon_snow_ramp);
	vec3 sunlit = toonColor(toon, lighting, surface, cover, CAMERA_POSITION_WORLD, 1.0, toon_base_map, toon_ramp, toon_snow_ramp);
	shaded = (shaded + emission) * haze.w + haze.rgb;
	sunlit = (sunlit + emission) * haze.w + haze.rgb;
	vec3 matte = mix(surface.albedo * litShare(surface.glow), toon.snowColor, cover.mask) * haze.w;
	if (toon.viewChoice != kToonViewShaded) {
		shaded = toonDebugColor(toon.viewChoice, surface, cover);
		sunlit = shaded;
		matte = vec3(0.0);
	}
	THAW_SHOW(shaded, sunlit, matte)
	NORMAL = normalize(mat3(VIEW_MATRIX) * cover.seenNormal);

#ifdef CUT_OUT
	ALPHA = texel.a * highlight_and_opacity.y;
	ALPHA_SCISSOR_THRESHOLD = own_alpha_cutoff;
#elif defined(BLENDED)
	ALPHA = alphaUnderCover(texel.a * highlight_and_opacity.y, cover.mask);
#endif
}
